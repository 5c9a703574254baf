import { $, element, fitted } from './dom.js';
import { Play, levels } from './foothold.js';
import { show } from './screens.js';

const isStill = matchMedia('(prefers-reduced-motion: reduce)');

export function showHome() {
  show('home', () => {
    const demo = Play.demo();
    return {
      frame(now) {
        if (!isStill.matches) demo.update(now, 0);
        demo.draw(fitted($('#demo')), now);
      },
      close: () => demo.free(),
    };
  });
}

export function fillHome({ play }) {
  const all = JSON.parse(levels());
  for (const level of all) {
    const canvas = Object.assign(element('canvas'), { width: 480, height: 270 });
    const preview = Play.solo(level.id);
    preview.draw(canvas.getContext('2d'), 0);
    preview.free();
    $('#levels').append(Object.assign(element('button', '', canvas, level.name), { onclick: () => play(level) }));
    $('#open-room').level.append(new Option(level.name, level.id));
  }
  $('#quick-play').onclick = () => play(all[0]);
  for (const button of document.querySelectorAll('#home button')) button.disabled = false;
}

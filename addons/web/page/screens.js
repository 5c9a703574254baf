// One screen at a time. Each has `frame(now)`, and may have `key(event)` and `close()`.

import { setSteering } from './controls.js';
import { $, isTyping, setBanner, setText, tellOfTrouble } from './dom.js';

let current;

/** `make` may throw, and the screen then stays as it is. */
export function show(name, make) {
  const next = make();
  current?.close?.();
  current = next;
  document.body.dataset.screen = name;
  $('#stage').className = '';
  $('#save').disabled = name === 'room';
  setText('#status', '');
  setBanner();
  setSteering(false);
}

function frame(now) {
  try {
    current?.frame(now);
  } catch (error) {
    current = undefined;
    tellOfTrouble('The game stopped; please reload the page', error);
  }
  requestAnimationFrame(frame);
}

requestAnimationFrame(frame);
addEventListener('keydown', (event) => isTyping(event) || current?.key?.(event));

import { $, fitted, setText } from './dom.js';
import { Play } from './foothold.js';
import { show } from './screens.js';

/** Throws if nothing of the file can be played. */
export function showReplay(bytes, name) {
  show('replay', () => {
    const play = Play.replay(bytes);
    const { firstTick, lastTick, tickRate, isOk, verdict } = JSON.parse(play.summary());
    const status = () => JSON.parse(play.status());

    function step(ticks) {
      play.setPaused(true);
      play.seek(status().tick + ticks);
    }

    function togglePause() {
      const { isRunning, hasEnded } = status();
      if (hasEnded) play.seek(firstTick);
      play.setPaused(isRunning);
    }

    setText('#title', name);
    setText('#verdict', verdict);
    $('#verdict').className = isOk ? 'ok' : '';
    Object.assign($('#timeline'), { min: firstTick, max: lastTick });
    $('#timeline').oninput = ({ target }) => step(target.valueAsNumber - status().tick);
    $('#step-back').onclick = () => step(-1);
    $('#step-on').onclick = () => step(1);
    $('#pause').onclick = togglePause;
    $('#speed').value = '1';
    $('#speed').onchange = ({ target }) => play.setSpeed(Number(target.value));

    return {
      frame(now) {
        play.update(now, 0);
        play.draw(fitted($('#canvas')), now);
        const { tick, clock, isRunning } = status();
        $('#timeline').value = tick;
        setText('#status', clock);
        setText('#position', `tick ${tick} of ${lastTick}`);
        setText('#pause', isRunning ? 'Pause' : 'Play');
      },
      key(event) {
        const side = { ArrowLeft: -1, ArrowRight: 1 }[event.code];
        if (side) step(side * (event.shiftKey ? tickRate : 1));
        else if (event.code === 'Space' && !event.target.matches('button')) togglePause();
        else return;
        event.preventDefault();
      },
      close: () => play.free(),
    };
  });
}

import { setSteering, takeButtons } from './controls.js';
import { $, download, fitted, setBanner, setText } from './dom.js';
import { Play } from './foothold.js';
import { showReplay } from './replay.js';
import { show } from './screens.js';

export function showSolo(level) {
  const restart = () => showSolo(level);
  const name = `${level.id}.fhr`;
  show('solo', () => {
    const play = Play.solo(level.id);
    setText('#title', level.name);
    $('#restart').onclick = $('#again').onclick = restart;
    $('#save').onclick = () => download(play.finish(), name);
    $('#review').onclick = () => showReplay(play.finish(), name);
    return {
      frame(now) {
        play.update(now, takeButtons());
        play.draw(fitted($('#canvas')), now);
        const { clock, isOver, hasEnded } = JSON.parse(play.status());
        setSteering(!hasEnded);
        setText('#status', clock);
        setBanner(hasEnded ? `${isOver ? 'Finished in' : 'Stopped at'} ${clock}` : '');
      },
      key: (event) => event.code === 'KeyR' && !event.repeat && restart(),
      close: () => play.free(),
    };
  });
}

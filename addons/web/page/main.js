import { $, tellOfTrouble } from './dom.js';
import init from './foothold.js';
import { fillHome, showHome } from './home.js';
import { showReplay } from './replay.js';
import { offerRooms } from './room.js';
import { showSolo } from './solo.js';

/** Far above any real replay: an hour of eight players is a few MB. */
const MAX_REPLAY_BYTES = 64e6;

async function openFile(file) {
  try {
    if (file.size > MAX_REPLAY_BYTES) throw new Error('it is over 64 MB, which no replay is');
    showReplay(new Uint8Array(await file.arrayBuffer()), file.name);
  } catch (error) {
    tellOfTrouble(`Cannot play ${file.name}`, error);
  }
}

function takeReplays() {
  $('#replay-file').onchange = async ({ target }) => {
    if (target.files[0]) await openFile(target.files[0]);
    target.value = '';
  };
  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dragging');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dragging'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dragging');
    const [file] = event.dataTransfer.files;
    // A slip of the mouse must not cost a seat.
    if (file && document.body.dataset.screen !== 'room') openFile(file);
  });
}

try {
  await init();
  showHome();
  fillHome({ play: showSolo });
  takeReplays();
  offerRooms();
  $('#leave').onclick = showHome;
} catch (error) {
  tellOfTrouble('The game cannot start in this browser', error);
}

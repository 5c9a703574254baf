import { setSteering, takeButtons } from './controls.js';
import { $, download, fitted, setBanner, setText, tellOfTrouble } from './dom.js';
import { Party } from './foothold.js';
import { showHome } from './home.js';
import { SERVER, inLink, newKey, toLink } from './invitation.js';
import { clearLobby, showChat, showInvitation, showMembers } from './lobby.js';
import { playerName, seat } from './memory.js';
import { show } from './screens.js';

/** After this long without a frame, the tab is hidden or covered, and the worker drives the game. */
const FRAMELESS_MS = 25;
const NOTICEABLE_STALL_MS = 500;

/** `plan` has a `key`, and a `code` to join, or `settings` to open a room with, or both. */
function enter(plan) {
  try {
    show('room', () => roomScreen(plan));
  } catch (error) {
    tellOfTrouble('Cannot enter the room', error);
  }
}

function roomScreen(plan) {
  const party = new Party(JSON.stringify({ ...plan, server: SERVER, name: playerName.get() ?? '' }));
  const ticker = new Worker('ticker.js');
  let [status, drawnAt, advancedAt] = [{}, 0, 0];

  /** Returns whether the room is still there. */
  function update() {
    const [now, before] = [performance.now(), status];
    party.update(now, takeButtons());
    status = JSON.parse(party.status());
    if (status.failure) {
      showHome();
      tellOfTrouble(before.members?.length ? 'You are out of the room' : 'Cannot enter the room', status.failure);
      return false;
    }
    if (status.code && status.code !== before.code) {
      history.replaceState(null, '', toLink({ code: status.code, key: plan.key }));
      showInvitation({ code: status.code, key: plan.key });
    }
    if (status.code && (status.code !== before.code || status.slot !== before.slot)) {
      seat.set({ ...plan, code: status.code, slot: status.slot ?? plan.slot });
    }
    if (!status.isStalled) advancedAt = now;
    setBanner(...(status.isStalled && now < advancedAt + NOTICEABLE_STALL_MS ? [] : status.banner));
    showChat(JSON.parse(party.takeChat()));
    showStatus(status);
    return true;
  }

  /** So that the others play on at once, and the seat is free when the page is back. */
  function leave() {
    ticker.terminate();
    ticker.onmessage = null;
    party.leave();
  }

  ticker.onmessage = () => performance.now() - drawnAt > FRAMELESS_MS && update();
  addEventListener('pagehide', leave);
  clearLobby();
  bindPanel(party, () => status);

  return {
    frame(now) {
      drawnAt = performance.now();
      if (update()) party.draw(fitted($('#canvas')), now);
    },
    close() {
      removeEventListener('pagehide', leave);
      leave();
      party.free();
      seat.set(null);
      // Unless it is already the link to another room.
      if ([plan.code, $('#code').textContent].includes(inLink(location.href)?.code)) {
        history.replaceState(null, '', location.pathname);
      }
    },
  };
}

function bindPanel(party, status) {
  $('#name').value = playerName.get() ?? '';
  $('#name').oninput = ({ target }) => {
    playerName.set(target.value);
    party.setName(target.value);
  };
  $('#ready').onclick = () => party.setReady(!status().isReady);
  $('#save').onclick = () => download(party.replay(), `${status().code}.fhr`);
  $('#say').onsubmit = (event) => {
    event.preventDefault();
    const field = event.target.text;
    try {
      if (field.value.trim()) party.say(field.value.trim());
      field.value = '';
      if (status().isPlaying) field.blur();
    } catch (error) {
      tellOfTrouble('Not sent', error);
    }
  };
}

function showStatus({ title, clock, members, isPlaying, isReady, readyLabel, hasReplay }) {
  setText('#title', title);
  setText('#status', clock);
  showMembers(members);
  setSteering(isPlaying);
  $('#stage').classList.toggle('playing', isPlaying);
  setText('#ready', readyLabel ?? 'Ready');
  $('#ready').disabled = !readyLabel;
  $('#ready').ariaPressed = isReady;
  $('#save').disabled = !hasReplay;
}

/** Joins the room in the page's own link. After a reload, that is to take the same seat again. */
function followLink() {
  const invitation = inLink(location.href);
  if (invitation) enter({ ...(seat.get()?.code === invitation.code ? seat.get() : {}), ...invitation });
}

export function offerRooms() {
  $('#open-room').onsubmit = (event) => {
    event.preventDefault();
    const { level, seats, seconds } = event.target;
    enter({ key: newKey(), settings: { level: level.value, seats: Number(seats.value), seconds: Number(seconds.value) } });
  };
  $('#join-room').onsubmit = (event) => {
    event.preventDefault();
    const { code, key } = event.target;
    enter(inLink(code.value) ?? { code: code.value, key: key.value });
  };
  addEventListener('hashchange', followLink);
  followLink();
}

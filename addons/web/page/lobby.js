// The panel beside a room's game: the invitation, the members and the chat.

import { $, element, setText } from './dom.js';
import { toCommand, toLink } from './invitation.js';

const CHAT_LINES = 200;
let shownMembers;

export function clearLobby() {
  $('#chat').replaceChildren();
  showMembers([]);
  setText('#code', '······');
  $('#link').value = $('#command').value = '';
  $('#copy-link').disabled = true;
}

export function showInvitation(invitation) {
  setText('#code', invitation.code);
  $('#link').value = toLink(invitation);
  $('#command').value = toCommand(invitation);
  $('#copy-link').disabled = false;
}

export function showMembers(members) {
  if (shownMembers === JSON.stringify(members)) return;
  shownMembers = JSON.stringify(members);
  $('#members').replaceChildren(...members.map(({ name, colour, link, role, isReady }) => {
    const figure = element('i');
    figure.style.background = colour ?? '';
    const row = element('li', '', figure, element('b', name), element('small', link), element('small', role));
    row.classList.toggle('ready', isReady);
    return row;
  }));
}

export function showChat(lines) {
  const chat = $('#chat');
  for (const { name, text } of lines) chat.append(element('li', '', element('b', name), element('bdi', text)));
  while (chat.children.length > CHAT_LINES) chat.firstChild.remove();
  if (lines.length) chat.scrollTop = chat.scrollHeight;
}

$('#link').onfocus = $('#command').onfocus = ({ target }) => target.select();
$('#copy-link').onclick = async () => {
  try {
    await navigator.clipboard.writeText($('#link').value);
    setText('#copy-link', 'Copied');
    setTimeout(() => setText('#copy-link', 'Copy link'), 1500);
  } catch {
    // Only a secure page has the clipboard.
    $('#room details').open = true;
    $('#link').focus();
  }
};

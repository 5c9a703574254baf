// Every text goes into the page through `textContent`, so names, chat and file names stay text.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, text = '', ...children) {
  const made = document.createElement(tag);
  made.textContent = text;
  made.append(...children);
  return made;
}

/** Leaves an unchanged text alone, as this is called on every frame. */
export function setText(selector, text) {
  if ($(selector).textContent !== text) $(selector).textContent = text;
}

/** Covers the game with a message, or with no `title` uncovers it. */
export function setBanner(title = '', text = '') {
  $('#banner').hidden = !title;
  setText('#banner h2', title);
  setText('#banner p', text);
}

export function tellOfTrouble(title, error) {
  const text = String(error.message ?? error);
  setText('#trouble h2', title);
  setText('#trouble p', `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.?$/, '.')}`);
  if (!$('#trouble').open) $('#trouble').showModal();
}

export function download(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(element('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The canvas's context, with a pixel for each of the display's, or for each four of a dense one's. */
export function fitted(canvas) {
  const scale = Math.min(devicePixelRatio, 2);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((it) => Math.max(1, Math.round(it * scale)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return canvas.getContext('2d', { alpha: false });
}

/** Whether a key is meant for a field, or for the browser, and not for the game. */
export function isTyping(event) {
  const isField = event.target.matches('input:not([type=range]), select');
  return isField || $('#trouble').open || event.ctrlKey || event.metaKey || event.altKey;
}

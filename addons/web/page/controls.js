// Keys, gamepads and touch, as one set of buttons.

import { $, isTyping } from './dom.js';

// In the order of `BUTTONS` in game.rs.
const [LEFT, RIGHT, UP, DOWN, JUMP, HOOK] = [1, 2, 4, 8, 16, 32];

const KEYS = {
  ArrowLeft: LEFT, KeyA: LEFT, ArrowRight: RIGHT, KeyD: RIGHT, ArrowUp: UP, KeyW: UP, ArrowDown: DOWN, KeyS: DOWN,
  Space: JUMP, KeyZ: JUMP, ShiftLeft: HOOK, ShiftRight: HOOK, KeyX: HOOK,
};
// By their numbers in the standard layout.
const GAMEPAD = { 0: JUMP, 1: HOOK, 2: HOOK, 5: HOOK, 7: HOOK, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };
const DEAD_ZONE = 0.3;

/** What each key or finger holds. */
const held = new Map();
/** A tap that is shorter than a frame still counts. */
let tapped = 0;
let isSteering = false;

function press(source, buttons) {
  held.set(source, buttons);
  tapped |= buttons;
}

/** One of eight directions. */
function direction(x, y) {
  const length = Math.hypot(x, y);
  if (!(length >= DEAD_ZONE)) return 0;
  const lean = (part, less, more) => (Math.abs(part) < length * Math.sin(Math.PI / 8) ? 0 : part < 0 ? less : more);
  return lean(x, LEFT, RIGHT) | lean(y, UP, DOWN);
}

function gamepads() {
  const pads = [...(navigator.getGamepads?.() ?? [])].filter(Boolean);
  const pressed = (pad) => pad.buttons.map((button, number) => (button.pressed && GAMEPAD[number]) || 0);
  return pads.flatMap((pad) => [direction(...pad.axes), ...pressed(pad)]);
}

export function takeButtons() {
  const buttons = [...held.values(), ...gamepads()].reduce((all, some) => all | some, tapped);
  tapped = 0;
  return buttons;
}

/** While nobody steers, the keys are the page's, to scroll and press its buttons with. */
export function setSteering(steers) {
  // A line that is half written keeps the keys.
  const focused = document.activeElement;
  if (steers && !isSteering && !(focused.matches('#say input') && focused.value)) focused.blur();
  isSteering = steers;
}

addEventListener('keydown', (event) => {
  if (!isSteering || !KEYS[event.code] || isTyping(event)) return;
  event.preventDefault();
  press(event.code, KEYS[event.code]);
});
addEventListener('keyup', (event) => held.delete(event.code) && event.preventDefault());
// Another window hears of the releases.
addEventListener('blur', () => held.clear());

function touchable(pad, read, release = () => {}) {
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    pad.classList.add('held');
    press(pad, read(event));
  };
  pad.onpointermove = (event) => held.has(pad) && press(pad, read(event));
  pad.onpointerup = pad.onpointercancel = () => {
    pad.classList.remove('held');
    held.delete(pad);
    release();
  };
  pad.oncontextmenu = (event) => event.preventDefault();
}

function readStick(event) {
  const box = $('#stick').getBoundingClientRect();
  const [x, y] = [event.clientX - box.x, event.clientY - box.y].map((it) => (2 * it) / box.width - 1);
  const reach = (0.3 * box.width) / Math.max(1, Math.hypot(x, y));
  $('#stick i').style.translate = `${x * reach}px ${y * reach}px`;
  return direction(x, y);
}

touchable($('#stick'), readStick, () => ($('#stick i').style.translate = ''));
touchable($('#jump'), () => JUMP);
touchable($('#hook'), () => HOOK);

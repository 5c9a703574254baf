// Solo play and the replay viewer.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { until } from '../../online/proof/process.mjs';
import { FOOTHOLD } from '../../online/proof/scene.mjs';
import { PAGE_URL, PHONE, saveReplay, setUp, shows } from './browser.mjs';

const [RAN_RIGHT, RAN_LEFT, JUMPED] = [/"vx":[1-9]/, /"vx":-[1-9]/, /"vy":-[1-9]/];

/** Waits for this much of the game's own time. */
async function playFor(page, hundredths) {
  const now = async () => Number((await shows(page, '#status', /\d+:\d\d\.\d\d/))[0].replace(/\D/g, ''));
  const from = await now();
  await until(async () => (await now()) >= from + hundredths);
}

/** Saves the replay, and checks that it verifies on the desktop and shows these moves. */
async function assertPlayed(page, network, moves) {
  const { path, verdict } = await saveReplay(page, network);
  assert.equal(verdict.status, 'ok');
  const trace = network.server.sh(`${FOOTHOLD} trace ${path}`);
  for (const move of moves) assert.match(trace, move);
  return verdict;
}

function drop(page, name, bytes) {
  return page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, [...bytes]]);
}

test('the page is at most 1 MB gzipped', () => {
  const gzipped = readdirSync(process.env.SITE).filter((name) => name.endsWith('.gz'));
  assert.ok(gzipped.includes('foothold_bg.wasm.gz'));
  assert.ok(gzipped.reduce((bytes, name) => bytes + statSync(join(process.env.SITE, name)).size, 0) <= 1e6);
});

test('alone', async (t) => {
  const { network, open } = await setUp(t);

  await t.test('keys play, and the replay verifies in both places', async () => {
    const page = await open();
    await page.click('#quick-play');
    await playFor(page, 5);
    await page.keyboard.down('ArrowRight');
    await page.keyboard.press('Space');
    await playFor(page, 50);
    const { checksum } = await assertPlayed(page, network, [RAN_RIGHT, JUMPED]);
    await page.click('#review');
    await shows(page, '#verdict', new RegExp(`^Verified here: .*${checksum}`));
    await page.close();
  });

  await t.test('a gamepad plays', async () => {
    const page = await open();
    // Chromium cannot be given a device, so this stands where the browser would report one.
    await page.evaluate(() => (navigator.getGamepads = () => [null, { axes: [-0.9, 0.1], buttons: [{ pressed: true }] }]));
    await page.click('#levels >> text=Lifts');
    await playFor(page, 20);
    await assertPlayed(page, network, [RAN_LEFT, JUMPED]);
    await page.close();
  });

  await t.test('two fingers play on a phone, where nothing is wider than the screen', async () => {
    const page = await open(PAGE_URL, PHONE);
    await page.waitForSelector('#levels button');
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.tap('#quick-play');
    const point = async (selector, across, id) => {
      const { x, y, width, height } = await page.locator(selector).boundingBox();
      return { x: x + across * width, y: y + height / 2, id };
    };
    const touchPoints = [await point('#stick', 0.9, 0), await point('#jump', 0.5, 1)];
    const device = await page.context().newCDPSession(page);
    await device.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await playFor(page, 20);
    await device.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await assertPlayed(page, network, [RAN_RIGHT, JUMPED]);
    await page.close();
  });

  const recorded = JSON.parse(network.server.sh(`${FOOTHOLD} record arena --bots 3 --ticks 900 -o bots.fhr --json`));
  const replay = readFileSync(join(network.folder, 'bots.fhr'));

  await t.test('a dropped replay is verified, seeks and steps', async () => {
    const page = await open();
    await page.waitForSelector('#levels button');
    await drop(page, '<i>bots.fhr', replay);
    await shows(page, '#verdict', new RegExp(`^Verified here: 900 ticks, checksum ${recorded.checksum}`));
    await shows(page, '#title', /^<i>bots.fhr$/);
    await shows(page, '#position', /^tick [1-9]/);
    await page.locator('#timeline').fill('600');
    await page.click('#step-on');
    await shows(page, '#position', /^tick 601 of 900$/);
    await page.keyboard.press('Shift+ArrowLeft');
    await shows(page, '#position', /^tick 541 of 900$/);
    await page.selectOption('#speed', '8');
    await page.click('#pause');
    await shows(page, '#position', /^tick 900 of 900$/);
    await page.close();
  });

  await t.test('a damaged file gets a plain message', async () => {
    const page = await open();
    await page.waitForSelector('#levels button');
    await page.setInputFiles('#replay-file', { name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('hello') });
    await shows(page, '#trouble', /Cannot play notes.txt\s+.*replay/);
    await page.click('#trouble button');
    await drop(page, 'cut.fhr', replay.subarray(0, -200));
    await shows(page, '#verdict', /^Not verified \(unfinished\)/);
    await drop(page, 'bent.fhr', replay.map((byte, at) => (at === replay.length - 300 ? ~byte : byte)));
    await shows(page, '#verdict', /^Not verified \(corrupt\): .*at byte/);
    await page.close();
  });
});

// Chromium in one home, and the desktop's command in the other, each behind a NAT.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../../online/proof/process.mjs';
import { FOOTHOLD, SERVER_URL, codeOf } from '../../online/proof/scene.mjs';
import { PAGE_URL, PHONE, saveReplay, setUp, shows } from './browser.mjs';

const HEADLESS = ['--headless', '--json', '--timeout', '100'];
const MARKUP = '<img src=x> &amp;';

test('rooms', async (t) => {
  const { network, server, open, openHidden } = await setUp(t);
  const desktop = (...words) => network.homes[1].start([FOOTHOLD, ...words, ...HEADLESS]);

  /** A desktop host that starts when its room is full, and its link. */
  async function host(...words) {
    const peer = desktop('host', 'arena', '--server', SERVER_URL, '--key', 'sesame', ...words);
    return [peer, `${PAGE_URL}#room=${await codeOf(peer)}&key=sesame`];
  }

  /** A page in a room of its own, whose matches are shorter than any that it offers. */
  async function hostOnPage() {
    const page = await open();
    await page.waitForSelector('#levels button');
    await page.locator('[name=seconds]').evaluate((select) => select.add(new Option('', 4, true, true)));
    await page.click('#open-room button');
    await shows(page, '#code', /^\w{6}$/);
    return page;
  }

  async function ready(page, label = /^Ready$/) {
    await shows(page, '#ready:enabled', label);
    await page.click('#ready');
  }

  await t.test('keys play a desktop peer by a direct route, and the checksums agree', async () => {
    const page = await hostOnPage();
    const peer = desktop(...(await page.inputValue('#command')).split(' ').slice(1), '-o', 'desktop.fhr');
    await shows(page, '#members', /direct, \d+ ms/);
    await ready(page);
    await page.waitForSelector('#stage.playing');
    await page.keyboard.down('ArrowRight');
    await page.keyboard.press('Space');
    await page.waitForSelector('#save:enabled');
    const { verdict } = await saveReplay(page, network);
    await shows(page, '#banner', new RegExp(`Match over\\s+240 ticks, checksum ${verdict.checksum}`));
    await peer.stop('SIGINT');
    const trace = network.server.sh(`${FOOTHOLD} trace desktop.fhr`).trim().split('\n').map((line) => JSON.parse(line));
    assert.deepEqual([verdict.status, trace.at(-1).tick, trace.at(-1).checksum], ['ok', 240, verdict.checksum]);
    assert.ok(trace.some(({ players }) => players[0].vx > 0), 'the desktop saw the keys');
    await page.close();
  });

  await t.test('a phone joins by the link, texts stay text, and there is a rematch', async () => {
    const page = await hostOnPage();
    await page.click('#copy-link');
    const link = await page.inputValue('#link');
    assert.match(link, /\/#room=\w{6}&key=[0-9a-f]{32}$/);
    const phone = await open(link, PHONE);
    await shows(phone, '#members', /host/);
    await phone.fill('#name', MARKUP);
    await phone.fill('#say input', MARKUP);
    await phone.press('#say input', 'Enter');
    await shows(page, '#members', new RegExp(MARKUP));
    await shows(page, '#chat', new RegExp(`${MARKUP}$`));
    assert.equal(await page.locator('#room img').count(), 0);

    for (const label of [/^Ready$/, /^Rematch$/]) {
      await Promise.all([page, phone].map((it) => ready(it, label)));
      await Promise.all([phone.waitForSelector('#jump'), page.waitForSelector('#stage.playing')]);
      const [ours, theirs] = await Promise.all([page, phone].map((it) => shows(it, '#banner:visible', /240 ticks, checksum \w+/)));
      assert.equal(ours[0], theirs[0]);
    }
    await Promise.all([page.close(), phone.close()]);
  });

  await t.test('a reload takes the seat again, in the same match', async () => {
    const [peer, link] = await host();
    const page = await open(link);
    const seconds = async () => {
      await page.waitForSelector('#stage.playing');
      const [, minutes, seconds] = await shows(page, '#status', /(\d+):(\d+)/);
      return 60 * minutes + Number(seconds);
    };
    await until(async () => (await seconds()) >= 3);
    await page.reload();
    const resumedAt = await seconds();
    assert.ok(resumedAt >= 2, `${resumedAt}`);
    await until(async () => (await seconds()) >= resumedAt + 2);
    assert.equal(await peer.stop('SIGINT'), 0);
    await page.close();
  });

  await t.test('a reload alone in a new room keeps its link alive', async () => {
    const page = await hostOnPage();
    const code = await page.innerText('#code');
    await page.reload();
    await shows(page, '#members', /\(you\)/);
    await shows(page, '#code', new RegExp(code));
    await page.close();
  });

  await t.test('a hidden tab plays to the end, with the game updated many times a second', async () => {
    const [peer, link] = await host('--ticks', '420');
    const tab = await openHidden();
    await until(() => tab.evaluate(`document.hidden && document.querySelector('#levels button') !== null`));
    await tab.evaluate(`clocks = new Set();
      new MutationObserver(([it]) => clocks.add(it.target.textContent)).observe(document.querySelector('#status'), { childList: true });
      location = '${link}'`);
    const result = await peer.next();
    assert.equal(result.ticks, 420);
    // On the page's own timers, each update would have to cover some 15 ticks.
    const updates = await tab.evaluate('clocks.size');
    assert.ok(updates > 420 / 6, `${updates}`);
    t.diagnostic(`${updates} updates, and the desktop stalled ${result.stalled_ticks} ticks`);
    await tab.close();
  });

  await t.test('a wrong code, a wrong key and a dead server get plain messages', async () => {
    const [, link] = await host();
    const page = await open();
    const join = async (text, message) => {
      await page.fill('#join-room [name=code]', text);
      await page.click('#join-room button:enabled');
      await shows(page, '#trouble[open]', message);
      await page.click('#trouble button');
    };
    await join('abc', /A room code is six letters or digits/);
    await join('abcdef', /There is no room ABCDEF/);
    await join(link.replace('sesame', 'barley'), /different key/);
    await server.stop();
    await join(link, /Cannot reach a room server at ws:/);
    await page.close();
  });
});

// Chromium in a home of the test network, and the server with the page.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { Network, SERVER_IP } from '../../online/proof/network.mjs';
import { PATIENCE_MS, until } from '../../online/proof/process.mjs';
import { FOOTHOLD, STUN } from '../../online/proof/scene.mjs';

export const PAGE_URL = `http://${SERVER_IP}:7878/`;
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

const NO_THROTTLING = ['--disable-background-timer-throttling', '--disable-backgrounding-occluded-windows',
  '--disable-renderer-backgrounding'];

export async function setUp(t) {
  const network = await Network.make();
  await network.startTurn();
  const server = network.server.start([FOOTHOLD, 'serve', '--listen', `${SERVER_IP}:7878`, '--json',
    '--web', process.env.SITE, ...STUN]);
  await server.next();

  const executablePath = join(network.folder, 'browser');
  const script = `#!/bin/sh\nexec ip netns exec ${network.homes[0].name} "\${CHROMIUM:-chromium}" "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o755 });
  const browser = await chromium.launch({ executablePath, timeout: PATIENCE_MS, args: ['--disable-gpu'],
    ignoreDefaultArgs: NO_THROTTLING });
  const faults = [];
  t.after(async () => {
    await browser.close();
    await network.close();
    assert.deepEqual(faults, []);
  });

  /** Any exception, and any request to another host, fails the test. */
  async function open(url = PAGE_URL, options = { viewport: { width: 960, height: 600 } }) {
    const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on('request', (request) => request.url().includes(PAGE_URL) || faults.push(request.url()));
    await page.goto(url);
    return page;
  }

  return { network, server, open, openHidden: () => openHidden(browser) };
}

/** Playwright keeps its own pages visible, so a hidden tab is driven without it. */
async function openHidden(browser) {
  const devtools = await browser.newBrowserCDPSession();
  const { targetId } = await devtools.send('Target.createTarget', { url: PAGE_URL });
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId, flatten: false });
  await devtools.send('Target.createTarget', { url: 'about:blank' });
  return {
    close: () => devtools.send('Target.closeTarget', { targetId }),
    async evaluate(expression) {
      const answer = new Promise((resolve) => devtools.once('Target.receivedMessageFromTarget', resolve));
      const params = { expression, awaitPromise: true, returnByValue: true };
      const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params });
      await devtools.send('Target.sendMessageToTarget', { sessionId, message });
      return JSON.parse((await answer).message).result?.result.value;
    },
  };
}

/** Waits for an element's text to match, and returns the match. */
export function shows(page, selector, pattern) {
  let text;
  const read = async () => pattern.exec((text = (await page.locator(selector).allInnerTexts()).join('\n')));
  return until(read, () => `${selector} showing ${pattern}, and not ${JSON.stringify(text)}`);
}

/** Clicks "Save replay", and returns the file with what the desktop makes of it. */
export async function saveReplay(page, network) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  const path = join(network.folder, download.suggestedFilename());
  await download.saveAs(path);
  return { path, verdict: JSON.parse(network.server.sh(`${FOOTHOLD} verify --json ${path}`)) };
}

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

export async function setUp(t) {
  const network = await Network.make();
  await network.startTurn();
  const server = network.server.start([FOOTHOLD, 'serve', '--listen', `${SERVER_IP}:7878`, '--json',
    '--web', process.env.SITE, ...STUN]);
  await server.next();

  const executablePath = join(network.folder, 'browser');
  const script = `#!/bin/sh\nexec ip netns exec ${network.homes[0].name} "\${CHROMIUM:-chromium}" "$@"\n`;
  writeFileSync(executablePath, script, { mode: 0o755 });
  const browser = await chromium.launch({ executablePath, timeout: PATIENCE_MS, args: ['--disable-gpu'] });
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

  return { network, server, open };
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

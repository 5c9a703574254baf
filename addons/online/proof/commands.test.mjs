// `serve` and `--server`, as people use them.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { Network, SERVER_IP, TURN_SECRET } from './network.mjs';
import { until } from './process.mjs';
import { FOOTHOLD, SERVER_URL, STUN, codeOf } from './scene.mjs';

const PEER = ['--server', SERVER_URL, '--headless', '--json', '--timeout', '100'];

async function setUp(t, options, nat) {
  const network = await Network.make({ nat });
  t.after(() => network.close());
  writeFileSync(join(network.folder, 'secret'), `${TURN_SECRET}\r\n`);
  await network.startTurn();
  const server = network.server.start([FOOTHOLD, 'serve', '--listen', `${SERVER_IP}:7878`, '--json', ...options]);
  assert.deepEqual(await server.next(), { url: SERVER_URL });
  return { network, server };
}

describe('the commands', { concurrency: 3 }, () => {
  test('play between symmetric NATs, and write replays that verify', async (t) => {
    const turn = ['--turn', `turn:${SERVER_IP}:3478`, '--turn-secret-file', 'secret'];
    const { network } = await setUp(t, [...STUN, ...turn], 'symmetric');
    const start = (side, ...words) => network.homes[side].start([FOOTHOLD, ...words, ...PEER, '--key', 'a long secret']);
    // A loaded machine can leave a short match on the relay.
    await until(async () => {
      const host = start(0, 'host', 'arena', '--ticks', '420', '-o', 'host.fhr');
      const code = await codeOf(host);
      const peers = [host, start(1, 'join', code.toLowerCase(), '-o', 'guest.fhr')];
      const results = await Promise.all(peers.map((peer) => peer.next()));
      assert.deepEqual(await Promise.all(peers.map((peer) => peer.ended)), [0, 0]);
      for (const { room, ticks, checksum } of results) {
        assert.deepEqual([room, ticks, checksum], [code, 420, results[0].checksum]);
      }
      return results.every(({ routes }) => routes.join() === 'direct');
    });
    network.server.sh(`${FOOTHOLD} verify host.fhr guest.fhr`);
  });

  test('take a named room, a spectator and --relay-only, and stop cleanly', async (t) => {
    const { network, server } = await setUp(t, STUN);
    const start = (side, ...words) => network.homes[side].start([FOOTHOLD, ...words, ...PEER]);
    const host = start(0, 'host', '--room', 'friday', '--ticks', '300');
    assert.equal(await codeOf(host), 'FRIDAY');
    const spectator = start(1, 'watch', 'FRIDAY');
    await until(() => /waiting|watching|lobby/.test(spectator.errors));
    const peers = [host, start(1, 'join', 'Friday', '--relay-only'), spectator];
    const results = await Promise.all(peers.map((peer) => peer.next()));
    assert.equal(new Set(results.map(({ ticks, checksum }) => `${ticks} ${checksum}`)).size, 1);
    assert.deepEqual([results[0].routes, results[1].routes], [['relayed'], ['relayed']]);

    assert.equal(await server.stop('SIGTERM'), 0);
    assert.match(server.errors, /INFO a room opened[^]*INFO stopping/);
  });

  test('say what is wrong', async (t) => {
    const { network } = await setUp(t, []);
    const peer = `--headless --server ${SERVER_URL}`;
    for (const [words, message] of [
      [`join ABCDEF ${peer}`, /there is no room ABCDEF/],
      [`watch ABC ${peer}`, /cannot use the code `ABC`[^]*six letters or digits/],
      [`host --room a-b-c- ${peer}`, /six letters or digits/],
      [`host --headless --server ${SERVER_IP}`, /is not a server's URL/],
      [`host --headless --server ws://${SERVER_IP}:1`, /cannot reach a room server at .*refused/],
      [`host --listen 127.0.0.1:0 ${peer}`, /cannot be used with/],
      [`serve --listen ${SERVER_IP}:7878`, /cannot listen on .*in use/],
      ['serve --listen 7878', /cannot listen on `7878`, as HOST:PORT/],
      ['serve --web absent', /there is no index.html in "absent"/],
      [`serve --turn turn:${SERVER_IP}`, /--turn-secret-file/],
      [`serve --turn turn:${SERVER_IP} --turn-secret-file absent`, /cannot read absent/],
    ]) {
      const command = network.server.start([FOOTHOLD, ...words.split(' ')]);
      assert.equal(await command.ended, 2, words);
      assert.match(command.errors, message);
    }
  });
});

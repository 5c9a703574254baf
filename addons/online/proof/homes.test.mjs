// Two homes play, whatever their routers do. Each test waits for what must happen, and times nothing.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { Network, SERVER_IP } from './network.mjs';
import { PROBE, STUN, TURN, meet, onRoute, serve } from './scene.mjs';

const UDP = 'meta l4proto udp';

async function setUp(t, { nat, ice = STUN } = {}) {
  const network = await Network.make({ nat });
  t.after(() => network.close());
  await network.startTurn();
  return { network, server: await serve(network, ice) };
}

/** Both play `ticks` more, and agree on every tick that both have told of. */
async function playOn(peers, ticks = 120) {
  const from = Math.max(...peers.map((peer) => peer.last?.tick ?? 0));
  await Promise.all(peers.map((peer) => peer.soon((line) => line.tick >= from + ticks)));
  const theirs = new Map(peers[1].lines.map((line) => [line.tick, line.checksum]));
  const shared = () => peers[0].lines.filter((line) => line.tick > from && theirs.has(line.tick));
  assert.notEqual(shared().length, 0);
  for (const line of shared()) assert.equal(line.checksum, theirs.get(line.tick));
}

function assertNeverDirect(peers) {
  assert.deepEqual(peers.flatMap((peer) => peer.lines).filter((line) => line.route === 'direct'), []);
}

describe('two homes', { concurrency: 3 }, () => {
  test('behind ordinary NATs go direct, and outlive the server', async (t) => {
    const { network, server } = await setUp(t);
    const peers = await meet(network, 'play');
    await onRoute(peers, 'direct');
    await server.stop();
    await Promise.all(peers.map((peer) => peer.soon((line) => !line.server)));
    await playOn(peers, 300);

    await serve(network, STUN);
    await Promise.all(peers.map((peer) => peer.soon((line) => line.server)));
    network.block(0, UDP);
    await onRoute(peers, 'relayed');
    await playOn(peers);
  });

  test('behind symmetric NATs get a channel through TURN', async (t) => {
    const { network, server } = await setUp(t, { nat: 'symmetric', ice: [...STUN, ...TURN] });
    const peers = await meet(network, 'play');
    await onRoute(peers, 'direct');
    await server.stop();
    await playOn(peers);
  });

  test('behind symmetric NATs without TURN stay on the relay', async (t) => {
    const { network } = await setUp(t, { nat: 'symmetric' });
    const peers = await meet(network, 'play');
    await playOn(peers, 480);
    assertNeverDirect(peers);
  });

  test('with UDP blocked play on the relay, through a restart of the server', async (t) => {
    const { network, server } = await setUp(t, { ice: [...STUN, ...TURN] });
    network.block(1, UDP);
    const peers = await meet(network, 'play');
    await playOn(peers, 240);
    await server.stop();
    await serve(network, STUN);
    await playOn(peers);
    assertNeverDirect(peers);
  });

  test('fall back when one direction dies, and return when it does', async (t) => {
    const { network } = await setUp(t);
    const peers = await meet(network, 'play');
    await onRoute(peers, 'direct');
    network.block(0, `iifname lan ${UDP}`);
    await onRoute(peers, 'relayed');
    await playOn(peers, 240);
    network.block(0);
    await onRoute(peers, 'direct');
    await playOn(peers);
  });

  test('play on when one gets a new address', async (t) => {
    const { network } = await setUp(t);
    const peers = await meet(network, 'play');
    await onRoute(peers, 'direct');
    network.changeAddress(1);
    await playOn(peers);
    await onRoute(peers, 'direct');
    await playOn(peers);
  });

  test('have a channel that resends nothing, either way', async (t) => {
    const { network } = await setUp(t);
    // Several, because the fault that this guards against is a race.
    const peers = (await Promise.all([1, 2, 3, 4].map(() => meet(network, 'count')))).flat();
    await onRoute(peers, 'direct');
    network.block(0, `${UDP} numgen random mod 10 < 1`);
    await Promise.all(peers.map((peer) => peer.soon((line) => line.lost >= 30)));
  });

  test('play over wss through the proxy, and refuse a certificate that they do not trust', async (t) => {
    const network = await Network.make();
    t.after(() => network.close());
    await serve(network, [], '127.0.0.1:7878');
    const [url, certificate] = [`wss://${SERVER_IP}`, await network.startProxy()];
    await playOn(await meet(network, 'play', { url, env: { SSL_CERT_FILE: certificate } }));

    const doubter = network.homes[0].start([PROBE, 'play', url]);
    assert.equal(await doubter.ended, 1);
    assert.match(doubter.errors, /cannot reach a room server at wss:.*certificate/);
  });

  test('that are one machine with only loopback play on the relay', async (t) => {
    const network = await Network.make();
    t.after(() => network.close());
    const [machine] = network.homes;
    machine.sh('ip link delete lan');
    Object.assign(network, { server: machine, homes: [machine, machine] });
    await serve(network, [], '127.0.0.1:7878');
    const peers = await meet(network, 'play', { url: 'ws://127.0.0.1:7878' });
    await playOn(peers);
    assert.deepEqual(peers.map((peer) => peer.errors), ['', '']);
  });
});

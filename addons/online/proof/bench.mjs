// The figures of docs/online.md and docs/server.md. Name parts to run only those.

import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Network } from './network.mjs';
import { PROBE, STUN, meet, onRoute, serve } from './scene.mjs';

const RUNS = 5;
const TICKS = 1200;
let hasMissed = false;

function report(what, figures, isOnTarget) {
  const verdict = isOnTarget === undefined ? '' : isOnTarget ? '  ok' : '  MISSED';
  console.log(`${what}: ${figures}${verdict}`);
  hasMissed ||= isOnTarget === false;
}

/** Measures in a network of its own each time, and sorts the results. */
async function runs(options, measure, count = RUNS) {
  const results = [];
  while (results.length < count) {
    const network = await Network.make(options);
    await network.startTurn();
    await serve(network, STUN);
    results.push(await measure(network).finally(() => network.close()));
  }
  return results.sort((a, b) => a - b);
}

const parts = {
  async join() {
    const firstLine = (test) => async (network) => (await (await meet(network, 'play'))[1].next(test)).ms;
    const lobby = await runs({}, firstLine((line) => 'tick' in line));
    report('ms from joining to the host’s answer', lobby.join(' '), lobby.at(-1) <= 1000);
    report('ms from joining to a direct route', (await runs({}, firstLine((line) => line.route === 'direct'))).join(' '));
  },

  async outages() {
    const silence = (cause) => async (network) => {
      const peers = await meet(network, 'count');
      await onRoute(peers, 'direct');
      await sleep(500);
      const from = peers.map((peer) => peer.lines.length);
      cause(network);
      await sleep(3000);
      await onRoute(peers, peers[0].last.route);
      const gaps = (peer, side) => peer.lines.slice(from[side]).map((line, at) => line.ms - peer.lines[from[side] + at - 1].ms);
      return Math.max(...peers.flatMap(gaps));
    };
    const cut = await runs({}, silence((network) => network.block(0, 'meta l4proto udp')));
    report('ms of silence when UDP is cut', cut.join(' '), cut.at(-1) <= 500);
    report('ms of silence at a new address', (await runs({}, silence((network) => network.changeAddress(1)))).join(' '));
  },

  async loss() {
    const routes = {
      udp: async (network) => [
        network.homes[0].start([PROBE, 'play-udp', '10.0.0.2:7777']),
        network.homes[1].start([PROBE, 'play-udp', '10.0.1.2:7777', '10.0.0.2:7777']),
      ],
      async direct(network) {
        const peers = await meet(network, 'play');
        await onRoute(peers, 'direct');
        return peers;
      },
      relayed: (network) => meet(network, 'play', { options: ['--relay-only'] }),
    };
    const stalls = (start, loss) => async (network) => {
      const peers = await start(network);
      await peers[0].soon((line) => line.tick > 60);
      network.block(1, `numgen random mod 100 < ${loss}`);
      const from = peers.map((peer) => peer.last);
      const to = await Promise.all(peers.map((peer, side) => peer.soon((line) => line.tick >= from[side].tick + TICKS)));
      return Math.max(...to.map((line, side) => line.stalled - from[side].stalled));
    };
    const medians = {};
    for (const [route, loss] of [['udp', 10], ['direct', 10], ['relayed', 0], ['relayed', 2], ['relayed', 10]]) {
      const results = await runs({ nat: 'none', wire: '-d 50' }, stalls(routes[route], loss));
      medians[route] = results[RUNS >> 1];
      report(`ticks stalled of ${TICKS}, ${route}, at 100 ms and ${loss}% loss`, results.join(' '),
        route === 'direct' ? medians.direct <= medians.udp : undefined);
    }
  },

  async relay() {
    const [[rate, bytes]] = await runs({}, async (network) => {
      const [host] = await meet(network, 'play', { options: ['--relay-only'] });
      const [from, to] = [await host.next((line) => line.tick > 60), await host.next((line) => line.tick > 660)];
      const datagrams = to.datagrams - from.datagrams;
      return [(1000 * datagrams) / (to.ms - from.ms), (to.bytes - from.bytes) / datagrams].map(Math.ceil);
    }, 1);
    report('a player of two sends', `${rate} datagrams a second, of ${bytes} bytes`);
    await runs({}, async (network) => {
      const seconds = 20;
      // On the server's own machine, which has no limit for its address.
      const [listen, url] = ['127.0.0.1:7878', 'ws://127.0.0.1:7878'];
      const local = await serve(network, [], listen);
      const load = network.server.start([PROBE, 'load', url, 100, seconds, rate, bytes].map(String));
      const { median, p99 } = await load.next();
      const megabytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${local.pid}/status`, 'utf8'))[1] / 1024;
      const [user, system] = readFileSync(`/proc/${local.pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
      report('100 matches relayed', `${((user + system) / seconds).toFixed(0)}% of a core, ${megabytes.toFixed(0)} MB, ` +
        `median ${median.toFixed(2)} ms, 99th percentile ${p99.toFixed(2)} ms`, megabytes < 200 && p99 <= 5);
    }, 3);
  },
};

const named = process.argv.slice(2);
for (const name of named.length ? named : Object.keys(parts)) await parts[name]();
process.exitCode = hasMissed ? 1 : 0;

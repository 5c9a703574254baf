// The probe's servers and players, on a network.

import { SERVER_IP, TURN_SECRET } from './network.mjs';
import { until } from './process.mjs';

export const { PROBE, FOOTHOLD } = process.env;
export const SERVER_URL = `ws://${SERVER_IP}:7878`;
export const STUN = ['--stun', `stun:${SERVER_IP}:3478`];
export const TURN = ['--turn', `turn:${SERVER_IP}:3478`, '--secret', TURN_SECRET];

export async function serve(network, options = [], listen = `${SERVER_IP}:7878`) {
  const server = network.server.start([PROBE, 'serve', listen, ...options]);
  await server.next((line) => line.url);
  return server;
}

/** Home 0 opens a room and home 1 joins it, each to `play` or to `count`. */
export async function meet(network, task, { url = SERVER_URL, options = [], env } = {}) {
  const host = network.homes[0].start([PROBE, task, url, ...options], env);
  const { room } = await host.next();
  return [host, network.homes[1].start([PROBE, task, url, room, ...options], env)];
}

/** The code that `foothold host` tells. */
export function codeOf(host) {
  return until(() => /room (\w{6}) is open/.exec(host.errors)?.[1], () => host.errors);
}

export function onRoute(peers, route) {
  return Promise.all(peers.map((peer) => peer.soon((line) => line.route === route)));
}

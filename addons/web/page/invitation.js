// A room's code and key. They go in a link's fragment, which a browser sends to no server.

import { $ } from './dom.js';

const ownHost = new URL('.', location).href.replace(/^http/, 'ws').replace(/\/$/, '');
export const SERVER = $('meta[name=room-server]').content || ownHost;

export function newKey() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** The invitation in a link, if it has one. */
export function inLink(link) {
  const fields = new URLSearchParams(link.trim().split('#')[1]);
  return fields.has('room') ? { code: fields.get('room'), key: fields.get('key') ?? '' } : undefined;
}

export function toLink({ code, key }) {
  return new URL(`#${new URLSearchParams(key ? { room: code, key } : { room: code })}`, location).href;
}

/** A key comes from someone else's link, so it is left out unless every shell takes it as it is. */
export function toCommand({ code, key }) {
  const keyOption = key && ` --key ${/^\w[\w.-]*$/.test(key) ? key : 'KEY'}`;
  return `foothold join ${code} --server ${SERVER}${keyOption}`;
}

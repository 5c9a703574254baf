// A program in a namespace, and the JSON lines that it prints.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Far more than anything needs, so that a loaded machine fails no test. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

/** Resolves to the first truthy result of `find`. */
export async function until(find, describe = () => String(find)) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`never happened: ${describe()}`);
}

export class Process {
  lines = [];
  errors = '';
  #child;
  #read = 0;
  #hasEnded = false;

  constructor([program, ...args], options) {
    // In a group of its own, so that its children stop with it.
    this.#child = spawn(program, args, { ...options, detached: true });
    this.ended = once(this.#child, 'close').then(([code]) => ((this.#hasEnded = true), code));
    this.#child.stderr.on('data', (text) => (this.errors += text));
    createInterface(this.#child.stdout).on('line', (line) => {
      if (line.startsWith('{')) this.lines.push(JSON.parse(line));
    });
  }

  get pid() {
    return this.#child.pid;
  }

  get last() {
    return this.lines.at(-1);
  }

  /** The first line that passes `test`, of those after the last one that this returned. */
  next(test = () => true) {
    const describe = () => `${test}\nlast: ${JSON.stringify(this.last)}\n${this.errors}`;
    return until(() => {
      while (this.#read < this.lines.length) {
        const line = this.lines[this.#read++];
        if (test(line)) return line;
      }
      if (this.#hasEnded) throw new Error(`ended before ${describe()}`);
    }, describe);
  }

  /** Likewise, of the lines that are yet to come. */
  soon(test) {
    this.#read = this.lines.length;
    return this.next(test);
  }

  stop(signal = 'SIGKILL') {
    if (this.#child.exitCode === null && this.#child.signalCode === null) process.kill(-this.pid, signal);
    return this.ended;
  }
}

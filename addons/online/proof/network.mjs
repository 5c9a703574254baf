// A small internet, in network namespaces with no way out:
//
//   home 0 -- router 0 -- server -- router 1 -- home 1
//
// The server's namespace also routes between the two routers.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Process, until } from './process.mjs';

// ICE sends to every address that it finds.
assert.deepEqual(Object.keys(networkInterfaces()), [], 'run this through proof/isolate');

export const SERVER_IP = '192.0.2.1';
export const TURN_SECRET = 'a secret of the two servers';
const PUBLIC_NETS = ['198.51.100', '203.0.113'];
let networksMade = 0;

class Host {
  constructor(network, name) {
    Object.assign(this, { network, name });
    execFileSync('ip', ['netns', 'add', name]);
    this.sh('ip link set lo up');
  }

  sh(script) {
    const args = ['netns', 'exec', this.name, 'sh', '-ec', script];
    return execFileSync('ip', args, { encoding: 'utf8', cwd: this.network.folder, stdio: 'pipe', maxBuffer: Infinity });
  }

  start(command, env = {}) {
    const options = { cwd: this.network.folder, env: { ...process.env, ...env } };
    const started = new Process(['ip', 'netns', 'exec', this.name, ...command], options);
    this.network.processes.push(started);
    return started;
  }

  listening(port) {
    return until(() => this.sh(`ss -Hltun sport = :${port}`));
  }
}

export class Network {
  folder = mkdtempSync(join(tmpdir(), 'foothold-'));
  processes = [];

  /**
   * `nat` is `ordinary`, `symmetric` or `none`. `wire` holds options of `wirefilter`, for the link
   * between router 1 and the server: this needs no queueing discipline in the kernel.
   */
  static async make({ nat = 'ordinary', wire } = {}) {
    const network = new Network();
    const host = (name) => new Host(network, `${process.pid}-${networksMade}-${name}`);
    networksMade++;
    network.server = host('server');
    network.routers = [host('router0'), host('router1')];
    network.homes = [host('home0'), host('home1')];
    // With a default route, as a real server has: coturn gives up on an address that it has none to.
    network.server.sh(`
      echo 1 >/proc/sys/net/ipv4/ip_forward
      ip address add ${SERVER_IP}/32 dev lo
      ip link add nowhere type veth peer name void
      ip link set nowhere up; ip link set void up; ip route add default dev nowhere`);
    await network.#connect(0, nat);
    await network.#connect(1, nat, wire);
    return network;
  }

  async #connect(side, nat, wire) {
    const [router, home, net] = [this.routers[side], this.homes[side], PUBLIC_NETS[side]];
    if (wire) {
      this.server.start(['sh', '-c', `mkfifo wire; vde_plug tap://home${side} <wire | wirefilter ${wire} |
        ip netns exec ${router.name} vde_plug tap://wan | wirefilter ${wire} >wire`]);
      await until(() => this.server.sh('ip link').includes(`home${side}`) && router.sh('ip link').includes('wan'));
    } else {
      this.server.sh(`ip link add home${side} type veth peer name wan netns ${router.name}`);
    }
    this.server.sh(`ip address add ${net}.1/24 dev home${side}; ip link set home${side} up`);
    router.sh(`
      echo 1 >/proc/sys/net/ipv4/ip_forward
      ip address add ${net}.2/24 dev wan; ip link set wan up; ip route add default via ${net}.1
      ip link add lan type veth peer name lan netns ${home.name}
      ip address add 10.0.${side}.1/24 dev lan; ip link set lan up`);
    home.sh(`ip address add 10.0.${side}.2/24 dev lan; ip link set lan up; ip route add default via 10.0.${side}.1`);
    // A lost ARP request would be a second's outage.
    const mac = (host, device) => JSON.parse(host.sh(`ip -json link show ${device}`))[0].address;
    if (wire) {
      router.sh(`ip neighbour replace ${net}.1 lladdr ${mac(this.server, `home${side}`)} dev wan`);
      this.server.sh(`ip neighbour replace ${net}.2 lladdr ${mac(router, 'wan')} dev home${side}`);
    }
    router.sh(`nft 'add table router; add chain router forward { type filter hook forward priority filter; }'`);
    if (nat === 'none') return void this.server.sh(`ip route add 10.0.${side}.0/24 via ${net}.2`);
    router.sh(`nft -f - <<END
      table ip router {
        chain nat { type nat hook postrouting priority srcnat; oifname wan masquerade ${nat === 'symmetric' ? 'fully-random' : ''}; }
        chain input { type filter hook input priority filter; iifname wan drop; }
      }\nEND`);
  }

  /** Drops what an nftables match, such as `meta l4proto udp`, picks in a router; or nothing. */
  block(side, match) {
    this.routers[side].sh(`nft flush chain router forward; ${match ? `nft 'add rule router forward ${match} drop'` : ''}`);
  }

  /** Gives a home a new public address. Nothing tells it so: its old connections just go dead. */
  changeAddress(side) {
    const net = PUBLIC_NETS[side];
    this.server.sh(`nft 'add table raw; add chain raw out { type filter hook output priority raw; }; add rule raw out tcp flags rst drop'`);
    this.routers[side].sh(`ip address flush dev wan; ip address add ${net}.3/24 dev wan; ip route add default via ${net}.1`);
  }

  /** Starts coturn with the configuration that the manual gives. */
  async startTurn() {
    const sample = manualSample('ini').replace('THE-SECRET', TURN_SECRET);
    const here = [`listening-ip=${SERVER_IP}`, `relay-ip=${SERVER_IP}`, 'relay-threads=1', 'log-file=stdout',
      `pidfile=${this.folder}/turn.pid`, `userdb=${this.folder}/turn.db`];
    writeFileSync(join(this.folder, 'turnserver.conf'), `${sample}\n${here.join('\n')}\n`);
    this.server.start(['turnserver', '-c', join(this.folder, 'turnserver.conf')]);
    await this.server.listening(3478);
  }

  /** Starts nginx with the site that the manual gives, on a new certificate. Returns its file. */
  async startProxy() {
    this.server.sh(`openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
      -addext subjectAltName=IP:${SERVER_IP} -addext basicConstraints=CA:false -keyout privkey.pem -out fullchain.pem`);
    const site = manualSample('nginx').replaceAll(/\/etc\/\S*\//g, `${this.folder}/`);
    const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((it) => `${it}_temp_path ${it};`);
    writeFileSync(join(this.folder, 'nginx.conf'), `daemon off; master_process off; user root root; pid nginx.pid;
      events {} http { access_log off; ${folders.join(' ')} ${site} }`);
    this.server.start(['nginx', '-e', 'stderr', '-p', this.folder, '-c', 'nginx.conf']);
    await this.server.listening(443);
    return join(this.folder, 'fullchain.pem');
  }

  async close() {
    await Promise.all(this.processes.map((it) => it.stop()));
    rmSync(this.folder, { recursive: true });
  }
}

function manualSample(language) {
  const page = readFileSync(new URL('../../../docs/server.md', import.meta.url), 'utf8');
  return page.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

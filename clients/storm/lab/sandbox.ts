import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import type { Command } from '../../testing/daemons.ts';
import { Cgroup } from './cgroup.ts';
import { NODES } from './nodes.ts';
import { PROJECT } from './paths.ts';

const FOLDER_VARIABLE = 'BERTH_LAB_FOLDER';
export const DAEMONS = 'daemons';

const cgroupIn = (folder: string, name: string): Cgroup => new Cgroup(`${basename(folder)}-${name}`);

export function sandboxFolder(): string {
  const folder = process.env[FOLDER_VARIABLE];
  if (!folder) throw new Error('Start this through `npm run lab:storm` or `npm run test:storm`.');
  return folder;
}

/** The cgroup of a node's workers, or of `DAEMONS`. */
export const cgroupOf = (name: string): Cgroup => cgroupIn(sandboxFolder(), name);

/**
 * Runs a command in network, process and mount namespaces of its own, and gives its exit code. It has no route to
 * anywhere else, and however it ends the kernel takes its daemons, links and inner namespaces with it. `daemonWeight` is
 * the claim of all but the workers on the CPU, against 1 for each node's.
 */
export async function runInSandbox(command: Command, daemonWeight = 1): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'berth-lab-'));
  const cgroups = [DAEMONS, ...NODES.map((node) => node.id)].map((name) => cgroupIn(folder, name));
  let code = 1;
  try {
    for (const [at, cgroup] of cgroups.entries()) cgroup.create(at === 0 ? daemonWeight : 1);
    code = await isolate(command, folder, cgroupIn(folder, DAEMONS));
    return code;
  } finally {
    for (const cgroup of cgroups) await cgroup.remove();
    if (code === 0) rmSync(folder, { recursive: true });
    else console.error(`The cluster's logs are kept in ${join(folder, 'logs')}.`);
  }
}

async function isolate(command: Command, folder: string, cgroup: Cgroup): Promise<number> {
  const enter = cgroup.memberFiles.map((file) => `echo 0 > ${file}`).join(' && ');
  // The shell stays as process 1, where it reaps the orphans of killed supervisors.
  const script = `${enter} && mkdir -p /run/netns && mount -t tmpfs lab /run/netns && "$@"; exit $?`;
  const unshare = ['unshare', '--net', '--pid', '--mount-proc', '--kill-child', 'sh', '-c', script, 'sh', ...command];
  const child = execa('setpriv', ['--pdeathsig', 'KILL', ...unshare], {
    cwd: PROJECT,
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { [FOLDER_VARIABLE]: folder },
    reject: false,
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill('SIGKILL'));
  return (await child).exitCode ?? 1;
}

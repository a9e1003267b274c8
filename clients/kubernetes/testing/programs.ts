// The real programs that the system test runs.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execaSync } from 'execa';

const PACKAGES = [
  'etcd=3.4.16',
  'kubernetes-server=1.34.3',
  'kubernetes-client=1.34.3',
  'kubernetes-node=1.34.3',
  'prometheus=2.34.0',
];
const PROGRAMS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kube-proxy',
  'kubectl',
  'prometheus',
];
const PREFIX = resolve('.cache/kubernetes');
const FOLDER = resolve(process.env.BERTH_KUBE_BIN ?? join(PREFIX, 'bin'));

export const program = (name: string) => join(FOLDER, name);

export function installPrograms() {
  const missing = PROGRAMS.filter((name) => !existsSync(program(name)));
  if (missing.length === 0) return;
  if (process.env.BERTH_KUBE_BIN) throw new Error(`BERTH_KUBE_BIN lacks ${missing.join(', ')}.`);
  try {
    execaSync('micromamba', ['create', '-qy', '-p', PREFIX, '-c', 'conda-forge', ...PACKAGES], { stdio: 'inherit' });
  } catch (cause) {
    throw new Error(`Install micromamba, or set BERTH_KUBE_BIN to a folder with ${PROGRAMS.join(', ')}.`, { cause });
  }
}

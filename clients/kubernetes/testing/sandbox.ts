// Runs the system tests in network, process and mount namespaces of their own. They have no route to anywhere else, and
// however they end, the kernel takes their daemons, links and firewall rules with them. Arguments go to Vitest.
import { execa } from 'execa';
import { BRIDGE_ADDRESS } from './network.ts';
import { installPrograms } from './programs.ts';

if (process.getuid?.() !== 0) throw new Error('The Kubernetes tests need root, to make network namespaces.');
installPrograms();

const setUp = [
  'mount -t tmpfs run /run',
  'mkdir -p /run/netns /run/secrets/kubernetes.io/serviceaccount',
  'ip link set lo up',
  'ip link add cluster type bridge',
  `ip address add ${BRIDGE_ADDRESS}/24 dev cluster`,
  'ip link set cluster up',
];
const vitest = ['vitest', 'run', '--config', 'clients/kubernetes/vitest.config.ts', ...process.argv.slice(2)];
const unshare = ['unshare', '--net', '--pid', '--mount-proc', '--kill-child'];
const { exitCode } = await execa(
  'setpriv',
  ['--pdeathsig', 'KILL', ...unshare, 'sh', '-c', `${setUp.join(' && ')} && "$@"; exit $?`, 'sh', ...vitest],
  { stdio: ['ignore', 'inherit', 'inherit'], preferLocal: true, reject: false, env: { BERTH_KUBE_SANDBOX: '1' } },
);
process.exitCode = exitCode ?? 1;

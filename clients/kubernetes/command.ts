// Declares `berth kube`. Its work loads only when it runs.
import { Command, InvalidArgumentError } from 'commander';
import { choice, withReadingOptions } from '../cli/commands/job-flags.ts';
import { type Host, withConnectionOptions } from '../cli/connection.ts';
import { examples, listFlag, numberFlag, repeatedFlag } from '../cli/flags.ts';
import { minorVersionOf } from './cluster/version.ts';
import { ROUTERS } from './routing/route.ts';

/** Flags for reading Berth's own clusters and topologies, which come from Kubernetes here. */
const FOREIGN_FLAGS = ['--cluster-format', '--topology-format', '--ignore-used'];

function portFlag(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a port from 0 to 65535.');
  return Number(text);
}

function risksFlag(text: string, earlier: string[] = []): string[] {
  const risks = listFlag(text);
  if (risks.every((risk) => ['node', 'zone', 'spot'].includes(risk))) return [...earlier, ...risks];
  throw new InvalidArgumentError('Give any of node, zone and spot, with commas between.');
}

function nodePriceFlag(text: string, earlier = new Map<string, number>()): Map<string, number> {
  for (const item of listFlag(text)) {
    const [, key = '', price] = /^(?:([^=]+)=)?(\d+\.?\d*|\.\d+)$/.exec(item) ?? [];
    // A decimal comma would read as two prices for all nodes.
    if (price === undefined || (key === '' && text.includes(',')))
      throw new InvalidArgumentError('Give a price an hour, such as 0.19 or m5.xlarge=0.19,m5.xlarge/spot=0.07.');
    earlier.set(key, Number(price));
  }
  return earlier;
}

function versionFlag(text: string): number {
  const minor = minorVersionOf(text);
  if (minor === undefined) throw new InvalidArgumentError('Give a version such as 1.33.');
  return minor;
}

const withClusterOptions = (command: Command): Command =>
  command
    .optionsGroup('Cluster (never guessed):')
    .option('--kubeconfig <file>', 'the cluster to connect to (default: $KUBECONFIG)')
    .option('--context <name>', 'one of its contexts (default: its current one)')
    .option('--in-cluster', 'connect as the service account of the pod that this runs in')
    .option('--config-map <namespace/name>', 'where the plan is kept for the extender', 'berth-system/berth-plan');

function planCommand(host: Host): Command {
  const command = new Command('plan')
    .description('rank the ways to cut the bill for traffic, write them as patches and, with --apply, move pods')
    .argument('[files...]', 'in place of a cluster: what `kubectl get` wrote as JSON or YAML; - is stdin');
  withClusterOptions(command)
    .optionsGroup('Traffic:')
    .option(
      '--prometheus <address>',
      'read the metrics of Istio, Linkerd, Beyla, a service graph or Hubble there, with $PROMETHEUS_TOKEN if it is set',
    )
    .option('--window <time>', 'the time to average them over', '1h')
    .option('--query <promql>', 'a query of your own, for the traffic a second between workloads')
    .option('--traffic <file>', 'in place of --prometheus: a file that names workloads as namespace/name')
    .option('--price-per-gb <price>', 'what a GB between zones costs, both ends together', numberFlag, 0.02)
    .option(
      '--message-bytes <size>',
      'the mean size of a request and its response, where only requests are counted',
      numberFlag,
    )
    .addOption(
      choice('--router <name>', 'what routes for pods that show no mesh (default: told from the cluster)', ROUTERS),
    )
    .option(
      '--kubernetes-version <version>',
      'the version to write patches for (default: that of the oldest node)',
      versionFlag,
    )
    .optionsGroup('Planning:')
    .option(
      '--node-price <[type=]price>',
      'what a node costs an hour, by its name, its instance type or type/spot, to find nodes that could go; may be repeated',
      nodePriceFlag,
    )
    .option('-n, --namespace <name>', 'move only the workloads of this namespace; may be repeated', repeatedFlag)
    .option('--pin <namespace/name>', 'leave this workload where it is; may be repeated', repeatedFlag)
    .option('--max-moves <count>', 'the most pods to move (default: no limit)', numberFlag)
    .option('--max-fill <share>', "how much of a node's allocatable resources to fill", numberFlag, 0.9)
    .option('--constraints <file>', 'further rules, in JSON or YAML, on components named namespace/workload')
    .option(
      '--min-saving <price>',
      'what each pod that restarts must save a month; 0 also moves pods for locality',
      numberFlag,
      1,
    )
    .option(
      '--min-gain <share>',
      'the smallest gain that is worth any move (default: 0.05 where locality is the aim)',
      numberFlag,
    )
    .option('--max-skew <factor>', 'the most traffic that a replica may get, over its share', numberFlag, 2)
    .option(
      '--allow-concentration <risks>',
      "let a workload's largest share rise on one node, in one zone or on spot nodes: any of node,zone,spot",
      risksFlag,
    )
    .option('--allow-fewer-zones', 'the same as --allow-concentration zone')
    .addOption(choice('--effort <level>', 'how long to search', ['fast', 'default', 'thorough']))
    .option('--seed <number>', 'the same input and seed give the same plan (default: 1)', numberFlag)
    .option('--job <name>', 'the name that Berth stores the runs under', 'kubernetes')
    .option('--history', 'keep the traffic in that job, and evict only for a gain that has lasted')
    .option('--confirm <hours>', 'how long it must last (default: 20)', numberFlag)
    .optionsGroup('Moving:')
    .option('--apply', 'evict pods, one at a time, until the plan is in place')
    .option(
      '--scheduler-name <name>',
      'move only pods of this scheduler, which calls the extender (with --apply: berth)',
    )
    .option('--wait <seconds>', 'how long to wait for a replacement, for room or for a budget', numberFlag, 300)
    .optionsGroup('Output:')
    .option('-o, --output <folder>', 'write the changes to Services and pod templates there, as a Kustomize component')
    .option('--json', 'print the report as JSON')
    .option('--all', 'show every row of long tables');
  const reading = withReadingOptions(new Command()).options;
  for (const option of reading) if (!FOREIGN_FLAGS.includes(option.long ?? '')) command.addOption(option);
  const lines = examples(
    'kubectl get nodes,namespaces,pods,services,pdb,hpa -A -o json | berth kube plan - --traffic flows.csv',
    'berth kube plan --kubeconfig ~/.kube/config --prometheus http://localhost:9090 -o berth-component',
    'berth kube plan --kubeconfig ~/.kube/config --prometheus http://localhost:9090 -n shop --max-moves 20 --apply',
  );
  return withConnectionOptions(command)
    .addHelpText('after', lines)
    .action(async (files, flags) => (await import('./plan-command.ts')).runPlan(host, files, flags));
}

function extenderCommand(): Command {
  const command = new Command('extender')
    .description('serve the scheduler extender that steers new pods to the plan')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <number>', 'its port', portFlag, 8788);
  return withClusterOptions(command)
    .addHelpText('after', examples('berth kube extender --in-cluster --host 0.0.0.0'))
    .action(async (flags) => (await import('./steer/extender.ts')).runExtender(flags));
}

export const kubeCommand = (host: Host): Command =>
  new Command('kube')
    .description('place the pods of a Kubernetes cluster by their traffic')
    .helpCommand(false)
    .addCommand(planCommand(host))
    .addCommand(extenderCommand());

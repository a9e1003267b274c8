// A request's goal and rules, as sentences.
import type { Constraint } from '../../schemas/constraint.ts';
import type { Goal, Options } from '../../schemas/options.ts';
import { counted, listed, percent, short, whole } from './words.ts';

export const GOALS: Record<Goal, string> = {
  traffic: 'Least traffic',
  throughput: 'Highest throughput',
  price: 'Lowest price',
};

/** Null where there is none, which is the default under the other goals. */
export const balanceLimitOf = ({ goal = 'traffic', imbalance = goal === 'traffic' ? 0.1 : null }: Options = {}) =>
  imbalance;

/** Stands for a name that is yet to be typed. */
const BLANK = '…';

function nodesInWords({ nodes = [], labels = {} }: Extract<Constraint, { type: 'require' | 'avoid' }>): string {
  const pairs = Object.entries(labels).map(([key, values]) => `${key}=${[values].flat().join(' or ')}`);
  return `${nodes.length > 0 ? listed(nodes) : 'nodes'}${pairs.length > 0 ? ` with ${pairs.join(', ')}` : ''}`;
}

export function ruleInWords(rule: Constraint): string {
  switch (rule.type) {
    case 'pin':
      return `${rule.task ?? rule.component ?? BLANK} runs on ${rule.node ?? BLANK}${rule.slot === undefined ? '' : `, in slot ${rule.slot}`}`;
    case 'require':
      return `${rule.task ?? rule.component ?? 'Every task'} runs only on ${nodesInWords(rule)}`;
    case 'avoid':
      return `${rule.task ?? rule.component ?? 'Every task'} stays off ${nodesInWords(rule)}`;
    case 'together':
      return `All tasks of ${listed(rule.components ?? [BLANK])} share one ${rule.within ?? 'node'}`;
    case 'apart':
      return `${listed(rule.components ?? [BLANK])} never share a ${rule.over ?? 'node'}`;
    case 'spread': {
      const { component = BLANK, over = 'node', atLeast, max } = rule;
      const blocks = atLeast ? `at least ${counted(atLeast, over)}` : `${over}s`;
      return `${component} is spread over ${blocks}${max ? `, with at most ${counted(max, 'task')} in each` : ''}`;
    }
    case 'maxTasks':
      return `A worker holds at most ${counted(rule.perWorker, 'task')}${rule.component ? ` of ${rule.component}` : ''}`;
    case 'minHeap':
      return `A worker has a heap of at least ${whole(rule.workerMb)} MB`;
    case 'drain':
      return `No task runs on ${rule.node ?? BLANK}`;
    case 'maxLink':
      return `${rule.node ?? 'Every node'} sends and receives at most ${rule.mbps ? `${short(rule.mbps)} Mb/s` : `${percent(rule.utilisation)} of its link`}`;
    case 'failover':
      return 'Whichever node is lost, its tasks fit on the others';
  }
}

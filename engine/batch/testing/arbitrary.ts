import { range } from 'd3-array';
import type { Node } from '../../../schemas/cluster.ts';
import type { Constraint } from '../../../schemas/constraint.ts';
import type { Options } from '../../../schemas/options.ts';
import { Random } from '../../lib/random.ts';
import { taskIdsOf } from '../../testing/requests.ts';
import type { BatchJob, BatchRequest } from '../requests.ts';

const RULES: Constraint[] = [
  { type: 'spread', component: 'a' },
  { type: 'spread', component: 'a', over: 'rack' },
  { type: 'apart', components: ['a', 'b'] },
  { type: 'apart', components: ['a', 'b'], soft: true },
  { type: 'together', components: ['a', 'b'], within: 'rack' },
  { type: 'maxTasks', perWorker: 2 },
  { type: 'require', component: 'b', labels: { disk: 'ssd' } },
  { type: 'pin', task: 'a:0', node: 'n1' },
  { type: 'pin', task: 'b:0', node: 'n0', slot: 1 },
  { type: 'drain', node: 'n2' },
  { type: 'maxLink', utilisation: 0.5 },
  { type: 'failover' },
];
const AIMS: Options[] = [{}, { placement: 'pack' }, { placement: 'pack' }, { goal: 'price' }];
const BUDGETS: Options[] = [{}, {}, {}, { maxMoves: 0 }, { maxMoves: 2 }, { maxRestarts: 1 }, { partial: true }];

/** A small, crowded batch with a bit of everything. Its `current`s may clash, break limits and name what is gone. */
export function arbitraryBatch(seed: number): BatchRequest {
  const random = new Random(seed);
  const oneOf = <Item>(items: readonly Item[]): Item => items[random.below(items.length)];
  const nodes = range(oneOf([4, 6, 8, 20])).map(
    (at): Node => ({
      id: `n${at}`,
      rack: `r${at % 3}`,
      slots: 2 + random.below(3),
      cores: oneOf([4, 8]),
      memoryMb: 4000,
      networkMbps: 100,
      pricePerHour: oneOf([1, 2]),
      labels: { disk: at % 2 ? 'ssd' : 'hdd' },
      busy: oneOf([undefined, undefined, undefined, undefined, { slots: [0], cores: 1 }, { observedCores: 2 }]),
    }),
  );
  const job = (): BatchJob => {
    const components = ['a', 'b'].map((id) => ({
      id,
      parallelism: 1 + random.below(3),
      cpu: oneOf([0, 0.5]),
      memoryMb: oneOf([100, 700]),
    }));
    const places = range(1 + random.below(3)).map(() => ({
      node: `n${random.below(nodes.length + 1)}`,
      slot: random.below(3),
    }));
    const tasks = [...components.flatMap(taskIdsOf), ...oneOf([[], [], [], ['gone:0']])];
    const current = oneOf([true, true, true, false]) ? tasks.map((task) => ({ task, ...oneOf(places) })) : undefined;
    return {
      priority: random.below(2),
      topology: { workers: 1 + random.below(4), workerMemoryMb: oneOf([undefined, 2500]), components },
      traffic: {
        flows: [{ from: 'a', to: 'b', rate: 5000, bytes: oneOf([100, 1000]) }],
        cpu: { a: oneOf([0.2, 0.9]), b: 0.4 },
      },
      constraints: oneOf([undefined, [oneOf(RULES)]]),
      current,
      options: { ...oneOf(AIMS), ...(current && oneOf(BUDGETS)) },
    };
  };
  return {
    cluster: { nodes, pricePerGb: oneOf([undefined, 0.01]) },
    jobs: range(2 + random.below(6)).map(job),
    options: { effort: 'fast' },
    whatIf: oneOf([undefined, undefined, { load: 1.5 }, { lose: { racks: ['r1'] } }]),
  };
}

import { median } from 'd3-array';
import { plan } from '../engine/index.ts';
import type { Constraint } from '../schemas/constraint.ts';
import type { PlanRequest } from '../schemas/plan-request.ts';
import type { Component } from '../schemas/topology.ts';
import { type Case, chooseCases } from './cases/cases.ts';
import { commandOnCases, run } from './command.ts';
import { withCpuMs } from './cpu-time.ts';
import { geometricMeans, print, type Row } from './report.ts';

const SEEDS = [1, 2, 3];

const sizeOf = ({ tasks, parallelism = 1 }: Component): number => tasks?.length ?? parallelism;

/** Each set is made from the job and its cluster alone, and leaves a placement possible. */
const RULE_SETS: Record<string, (components: Component[], nodes: string[]) => Constraint[]> = {
  'spread all': (components) => components.map(({ id }) => ({ type: 'spread', component: id })),
  mixed: (components, nodes) => [
    ...components
      .filter((_, at) => at % 3 === 0)
      .map(({ id }): Constraint => ({ type: 'spread', component: id, over: 'rack' })),
    { type: 'pin', task: `${components[0].id}:0`, node: nodes[0] },
    ...components.slice(1, 2).map(({ id }): Constraint => ({ type: 'avoid', component: id, nodes: nodes.slice(-1) })),
    ...(components.length > 3
      ? [
          {
            type: 'apart',
            components: components.slice(1, 3).map(({ id }) => id),
            over: 'worker',
            soft: true,
          } satisfies Constraint,
        ]
      : []),
  ],
  'none binds': (components, nodes) => [
    ...components.map((component): Constraint => ({ type: 'spread', component: component.id, max: sizeOf(component) })),
    { type: 'require', nodes },
  ],
};

const cpuMsOf = (request: PlanRequest, seed: number): number =>
  withCpuMs(() => plan({ ...request, options: { ...request.options, seed } })).ms;

function rowOf({ name, request }: Case): Row {
  const nodes = request.cluster.nodes.map(({ id }) => id);
  const ruled = Object.values(RULE_SETS).map((rules) => rules(request.topology?.components ?? [], nodes));
  const variants = [[], ...ruled].map((constraints) => ({ ...request, constraints }));
  // The first round also pays for compiling the code that each variant needs, so the quicker of two counts.
  const rounds = [1, 2].map(() => SEEDS.map((seed) => variants.map((variant) => cpuMsOf(variant, seed))));
  const bySeed = rounds[0].map((times, seed) => times.map((ms, at) => Math.min(ms, rounds[1][seed][at])));
  const [plain, ...others] = variants.map((_, at) => median(bySeed, (times) => times[at]) ?? 0);
  const ratios = Object.keys(RULE_SETS).map((set, at) => [set, others[at] / plain]);
  return { case: name, 'no rules, ms': plain, ...Object.fromEntries(ratios) };
}

await run(
  commandOnCases(
    'bench:rules',
    'Divides the time to plan each job under a set of rules by the time without any.',
  ).action((folders: string[], flags: { only: string; seed: number; json?: boolean }) => {
    // Rules that `current` breaks would make a job with a budget another problem altogether.
    const cases = chooseCases(folders, flags).filter(({ request }) => request.topology && !request.current);
    const rows = cases.map(rowOf);
    print([...rows, { case: 'geometric mean', ...geometricMeans(rows, Object.keys(RULE_SETS)) }], flags.json);
  }),
);

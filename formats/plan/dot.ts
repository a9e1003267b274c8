// A Graphviz drawing: tasks inside workers, nodes and racks, with the traffic between them.
import { groups, sum } from 'd3-array';
import type { Plan } from '../../schemas/plan.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Flow } from '../../schemas/traffic.ts';

export type PlanInputs = Pick<PlanRequest, 'cluster' | 'topology' | 'traffic'>;
type Assignment = Plan['assignments'][number];

/** Graphviz takes minutes to lay out more. */
const MOST_EDGES = 2000;
const COLOURS = 12;

/** Graphviz reads escapes and HTML entities in a label. Vertices have numbers, so names stand in labels alone. */
const label = (text: string): string =>
  `label="${text
    .replace(/[\\"]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replace(/\p{Cc}/gu, ' ')}"`;

/** One flow for each pair, with its mean rate over the snapshots, the heaviest first. */
function flowsOf(plan: Plan, inputs?: PlanInputs): Flow[] {
  const snapshots = [inputs?.traffic ?? { flows: plan.estimatedFlows }].flat();
  const all = snapshots.flatMap(({ flows = [], matrix = { tasks: [], rates: [] } }) => {
    const { tasks, rates } = matrix;
    const cells = rates.flatMap((row, i) =>
      row.flatMap((rate, j) => (rate ? [{ from: tasks[i], to: tasks[j], rate }] : [])),
    );
    return flows.filter(({ rate }) => rate > 0).concat(cells);
  });
  return groups(all, ({ from, to }) => JSON.stringify([from, to]))
    .map(([, same]) => ({ ...same[0], rate: sum(same, ({ rate }) => rate) / snapshots.length }))
    .sort((a, b) => b.rate - a.rate);
}

/** A component and its tasks share a colour. */
function coloursOf(inputs?: PlanInputs): Map<string, number> {
  const colours = new Map<string, number>();
  inputs?.topology?.components.forEach(({ id, tasks, parallelism = 1 }, at) => {
    const own = tasks ?? Array.from({ length: parallelism }, (_, index) => `${id}:${index}`);
    for (const name of [id, ...own]) colours.set(name, 1 + (at % COLOURS));
  });
  return colours;
}

class Drawing {
  readonly #vertices = new Map<string, string>();
  readonly #colours: Map<string, number>;
  readonly #racks: Map<string, string | undefined>;
  readonly #places: Map<string, Assignment>;
  #boxes = 0;

  constructor({ assignments }: Plan, inputs?: PlanInputs) {
    this.#colours = coloursOf(inputs);
    this.#racks = new Map(inputs?.cluster.nodes.map(({ id, rack }) => [id, rack]));
    this.#places = new Map(assignments.map((assignment) => [assignment.task, assignment]));
  }

  /** Nothing, if the name has a vertex already. */
  vertex(name: string, shape: string): string[] {
    if (this.#vertices.has(name)) return [];
    const id = `v${this.#vertices.size}`;
    this.#vertices.set(name, id);
    return [`${id} [${label(name)}, shape=${shape}, fillcolor=${this.#colours.get(name) ?? 1}];`];
  }

  box(title: string, content: readonly string[]): string[] {
    return [`subgraph cluster_${this.#boxes++} {`, `  ${label(title)};`, ...content.map((line) => `  ${line}`), '}'];
  }

  racks(assignments: readonly Assignment[]): string[] {
    return groups(assignments, ({ node }) => this.#racks.get(node)).flatMap(([rack, inRack]) => {
      const nodes = groups(inRack, ({ node }) => node).flatMap(([node, tasks]) => this.box(node, this.#workers(tasks)));
      return rack === undefined ? nodes : this.box(`rack ${rack}`, nodes);
    });
  }

  #workers(onNode: readonly Assignment[]): string[] {
    return groups(onNode, ({ slot }) => slot)
      .sort(([a], [b]) => a - b)
      .flatMap(([slot, tasks]) =>
        this.box(
          `slot ${slot}`,
          tasks.flatMap(({ task }) => this.vertex(task, 'box')),
        ),
      );
  }

  edge({ from, to, rate }: Flow, heaviest: number): string[] {
    const components = [from, to].flatMap((name) => this.vertex(name, 'ellipse'));
    const [a, b] = [this.#places.get(from), this.#places.get(to)];
    const colour = a && b && a.node !== b.node ? 'firebrick' : 'gray45';
    const style = `penwidth=${(0.5 + (3.5 * rate) / heaviest).toFixed(2)}, color=${colour}`;
    const ends = `${this.#vertices.get(from)} -> ${this.#vertices.get(to)}`;
    return [...components, `${ends} [${label(String(Number(rate.toPrecision(3))))}, ${style}];`];
  }
}

export function writeDot(plan: Plan, inputs?: PlanInputs): string {
  const drawing = new Drawing(plan, inputs);
  const flows = flowsOf(plan, inputs);
  const unplaced = (plan.unplaced ?? []).flatMap(({ task }) => drawing.vertex(task, 'box'));
  const lines = [
    'rankdir=LR;',
    `node [style=filled, colorscheme=set3${COLOURS}];`,
    ...drawing.racks(plan.assignments),
    ...(unplaced.length > 0 ? drawing.box('unplaced', unplaced) : []),
    ...flows.slice(0, MOST_EDGES).flatMap((flow) => drawing.edge(flow, flows[0].rate)),
    ...(flows.length > MOST_EDGES ? [`${label(`The heaviest ${MOST_EDGES} of ${flows.length} flows`)};`] : []),
  ];
  return `digraph plan {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

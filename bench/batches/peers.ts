// Other ways to pack a batch's tasks by their reservations, from scratch and one task at a time.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groups, range, sum } from 'd3-array';
import { execaSync } from 'execa';
import type { BatchRequest } from '../../engine/index.ts';

const DIMENSIONS = range(4);

function vectorsOf({ cluster, jobs }: BatchRequest): { items: number[][]; bins: number[][] } {
  const components = jobs.flatMap(({ topology }) => topology?.components ?? []);
  return {
    items: components.map(({ cpu = 0, memoryMb = 0, resources }) => [cpu, memoryMb, resources?.gpu ?? 0, 1]),
    bins: cluster.nodes.map(({ cores = 0, memoryMb = 0, resources, slots = 1 }) => [
      cores,
      memoryMb,
      resources?.gpu ?? 0,
      slots,
    ]),
  };
}

/** The nodes that first fit decreasing uses, with the largest nodes first. */
export function firstFitDecreasing(batch: BatchRequest): number | undefined {
  const { items, bins } = vectorsOf(batch);
  const totals = DIMENSIONS.map((at) => sum(items, (item) => item[at]) || 1);
  const sizeOf = (vector: number[]): number => sum(range(3), (at) => vector[at] / totals[at]);
  const largestFirst = (a: number[], b: number[]): number => sizeOf(b) - sizeOf(a);
  const used = new Set<number[]>();
  bins.sort(largestFirst);
  for (const item of items.sort(largestFirst)) {
    const room = bins.find((bin) => DIMENSIONS.every((at) => bin[at] >= item[at] - 1e-9));
    if (!room) return undefined;
    for (const at of DIMENSIONS) room[at] -= item[at];
    used.add(room);
  }
  return used.size;
}

/** The fewest nodes, or the least price an hour, as an integer program for CBC. Undefined unless it proves an optimum. */
export function optimumOf(batch: BatchRequest, seconds: number): number | undefined {
  const { items, bins } = vectorsOf(batch);
  const weights = batch.cluster.nodes.map(({ pricePerHour = 1 }) =>
    batch.options?.goal === 'price' ? pricePerHour : 1,
  );
  const kinds = groups(items, String).map(([, same]) => same);
  const counts = bins.map((_, bin) => kinds.map((_, kind) => `x${bin}_${kind}`));
  const twins = groups(bins.keys(), (bin) => `${bins[bin]} ${weights[bin]}`).map(([, same]) => same);
  const lines = [
    `Minimize\nobj: ${weights.map((weight, bin) => `${weight} y${bin}`).join('\n + ')}`,
    'Subject To',
    ...kinds.map((same, kind) => `${counts.map((own) => own[kind]).join('\n + ')} = ${same.length}`),
    ...bins.flatMap((bin, at) =>
      DIMENSIONS.map(
        (each) =>
          `${kinds.map(([item], kind) => `${item[each]} ${counts[at][kind]}`).join('\n + ')} - ${bin[each]} y${at} <= 0`,
      ),
    ),
    // Of equal nodes, the earlier is used first.
    ...twins.flatMap((same) => same.slice(1).map((bin, at) => `y${same[at]} - y${bin} >= 0`)),
    `General\n${counts.flat().join('\n')}`,
    `Binary\n${bins.map((_, bin) => `y${bin}`).join('\n')}`,
    'End\n',
  ];
  const cwd = mkdtempSync(join(tmpdir(), 'berth-peer-'));
  try {
    writeFileSync(join(cwd, 'packing.lp'), lines.join('\n'));
    execaSync('cbc', ['packing.lp', 'sec', String(seconds), 'solve', 'solution', 'answer'], { cwd, stdio: 'ignore' });
    const found = readFileSync(join(cwd, 'answer'), 'ascii').match(/^Optimal - objective value ([\d.]+)/);
    return found ? Number(found[1]) : undefined;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

import { sum } from 'd3-array';
import { Random } from '../../engine/lib/random.ts';
import type { Cluster } from '../../schemas/cluster.ts';
import type { PlanRequest } from '../../schemas/plan-request.ts';
import type { Component } from '../../schemas/topology.ts';
import type { Flow } from '../../schemas/traffic.ts';

export function equalCluster(racks: number, nodesPerRack: number, slots: number): Cluster {
  const nodes = Array.from({ length: racks * nodesPerRack }, (_, node) => ({
    id: `node-${node}`,
    rack: `rack-${Math.floor(node / nodesPerRack)}`,
    slots,
    cores: 64,
  }));
  return { nodes };
}

/** Ranks of equal load. Their numbers are shuffled, so that no planner gains by keeping neighbours in order. */
function ranks(cluster: Cluster, count: number, random: Random, links: [number, number, number][]): PlanRequest {
  const numberOf = random.permutation(count);
  const flows = links.map(([from, to, rate]) => ({ from: `rank:${numberOf[from]}`, to: `rank:${numberOf[to]}`, rate }));
  return {
    cluster,
    topology: { components: [{ id: 'rank', parallelism: count }] },
    traffic: { flows, cpu: { rank: 0.5 } },
    options: { imbalance: 0.05 },
  };
}

/** A 3-D grid whose cells trade with those they share a face with, and a little with the diagonals if asked. */
export function mesh(
  cluster: Cluster,
  [width, height, depth]: number[],
  diagonals: boolean,
  seed: number,
): PlanRequest {
  const random = new Random(seed);
  const count = width * height * depth;
  const links: [number, number, number][] = [];
  for (let cell = 0; cell < count; cell++) {
    const [x, y, z] = [cell % width, Math.floor(cell / width) % height, Math.floor(cell / (width * height))];
    for (let direction = 14; direction < 27; direction++) {
      const [dx, dy, dz] = [(direction % 3) - 1, (Math.floor(direction / 3) % 3) - 1, Math.floor(direction / 9) - 1];
      const axes = Math.abs(dx) + Math.abs(dy) + Math.abs(dz);
      const inside = x + dx >= 0 && x + dx < width && y + dy >= 0 && y + dy < height && z + dz < depth;
      if (!inside || (axes > 1 && !diagonals)) continue;
      links.push([cell, cell + dx + width * (dy + height * dz), [0, 900, 30, 1][axes] * (1 + random.fraction() / 5)]);
    }
  }
  return ranks(cluster, count, random, links);
}

/** The exchanges of a fast Fourier transform: in each round a rank's partner differs in one bit. */
export function butterfly(cluster: Cluster, rounds: number, seed: number): PlanRequest {
  const links: [number, number, number][] = [];
  for (let rank = 0; rank < 1 << rounds; rank++) {
    for (let round = 0; round < rounds; round++) {
      if (rank & (1 << round)) links.push([rank, rank ^ (1 << round), 1000 / (1 + round)]);
    }
  }
  return ranks(cluster, 1 << rounds, new Random(seed), links);
}

/** From 1 to about 25, mostly near 1. */
const skewed = (random: Random): number => (0.01 + 0.99 * random.fraction()) ** -0.7;

/** Stages whose tasks each feed a few of the next, mostly those with like keys, at very uneven rates. */
export function skewedStream(cluster: Cluster, stages: number, width: number, seed: number): PlanRequest {
  const random = new Random(seed);
  const components = Array.from({ length: stages }, (_, stage) => ({ id: `stage-${stage}`, parallelism: width }));
  const taskAt = components.map(({ id }) => Array.from(random.permutation(width), (index) => `${id}:${index}`));
  const flows: Flow[] = [];
  for (let stage = 1; stage < stages; stage++) {
    for (let key = 0; key < width; key++) {
      for (let fanOut = 1 + random.below(5); fanOut > 0; fanOut--) {
        const reach = random.fraction() < 0.1 ? width : 12;
        const to = taskAt[stage][(key + random.below(reach)) % width];
        flows.push({ from: taskAt[stage - 1][key], to, rate: Math.round(100 * skewed(random)) });
      }
    }
  }
  return { cluster, topology: { components }, traffic: { flows } };
}

/** Wide components joined by whole-component flows: shuffles that stay near, and every third one keyed and skewed. */
export function pipeline(cluster: Cluster, stages: number, width: number, seed: number): PlanRequest {
  const random = new Random(seed);
  const components = Array.from({ length: stages }, (_, stage) => ({
    id: `stage-${stage}`,
    parallelism: Math.round(width * (stage % 2 === 0 ? 1.25 : 0.75)),
  }));
  const flows = components.slice(1).map(({ id, parallelism }, index): Flow => {
    const flow = { from: components[index].id, to: id, rate: width * (50 + random.below(200)) };
    if (index % 3 !== 2) return { ...flow, routing: 'local' };
    return { ...flow, toShares: Array.from({ length: parallelism }, () => Math.sqrt(skewed(random))) };
  });
  return { cluster, topology: { components }, traffic: { flows } };
}

/** Services that call a few others, on unequal machines of which 85% of the cores are reserved. */
export function services(count: number, machines: number, seed: number): PlanRequest {
  const random = new Random(seed);
  const components = Array.from({ length: count }, (_, index) => {
    const cpu = 1 << random.below(3);
    return {
      id: `service-${index}`,
      parallelism: Math.round(2 * skewed(random)),
      cpu,
      memoryMb: cpu * 1024 * (1 + random.below(3)),
    };
  }) satisfies Component[];
  const flows = components.slice(1).flatMap(({ id }, index) =>
    Array.from({ length: 1 + random.below(2) }, (): Flow => {
      const caller = components[Math.max(0, index - random.below(12))];
      return { from: caller.id, to: id, rate: Math.round(100 * skewed(random) ** 2), routing: 'local' };
    }),
  );
  const meanCores = sum(components, ({ cpu, parallelism }) => cpu * parallelism) / 0.85 / machines;
  const nodes = Array.from({ length: machines }, (_, index) => {
    const cores = Math.ceil(meanCores * [0.75, 1, 1.25][index % 3]);
    return { id: `machine-${index}`, cores, memoryMb: cores * 2560 };
  });
  return { cluster: { nodes }, topology: { components }, traffic: { flows }, options: { imbalance: null } };
}

/** The job as it runs with its tasks dealt over the slots in turn, of which the given share may move. */
export function replan(request: PlanRequest, movableShare: number): PlanRequest {
  const slots = request.cluster.nodes.flatMap(({ id, slots = 1 }) =>
    Array.from({ length: slots }, (_, slot) => ({ node: id, slot })),
  );
  const tasks = (request.topology?.components ?? []).flatMap(({ id, parallelism = 1 }) =>
    Array.from({ length: parallelism }, (_, index) => `${id}:${index}`),
  );
  const current = tasks.map((task, index) => ({ task, ...slots[index % slots.length] }));
  return { ...request, current, options: { ...request.options, maxMoves: Math.round(movableShare * tasks.length) } };
}

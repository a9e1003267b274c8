import { greatest, max, range, rollup, sum } from 'd3-array';
import { descending, groupedBy, interleave } from '../lib/collections.ts';
import type { Member } from './state/member.ts';
import type { Occupancy } from './state/occupancy.ts';
import { CORES, RECEIVED, SENT } from './state/site.ts';
import { reservationsOf, totalOf } from './state/workers.ts';

/** Each list of candidates is this much longer than the job has workers. */
const SPARE = 4;
/** A cluster of up to this many nodes is offered whole. The published schedulers have their own ways to choose nodes. */
const WHOLE_UP_TO = { auto: 16, published: 256 };

/**
 * The nodes that a job is offered, so that its plan takes the same time and memory on a cluster of any size: those that
 * it runs on, and the most promising of the others.
 */
export function shortlistOf(occupancy: Occupancy, job: Member): number[] {
  const { nodes } = occupancy.site;
  const { scheduler = 'auto' } = job.request;
  const count = job.mostWorkers + SPARE;
  if (nodes.length <= Math.max(2 * count, WHOLE_UP_TO[scheduler === 'auto' ? scheduler : 'published']))
    return range(nodes.length);
  const room = roomOf(occupancy, job);
  const open = range(nodes.length).filter((node) => occupancy.freeSlotsOn(node) > 0);
  const slots = (node: number): number => occupancy.freeSlotsOn(node) / occupancy.site.slots[node].length;
  open.sort((a, b) => (room[a] === room[b] ? slots(b) - slots(a) : room[b] - room[a]));
  const domains = job.allowed ? [...new Set(job.allowed)] : [null];
  const lists = domains.flatMap((allowed) =>
    candidateLists(occupancy, job, allowed ? open.filter((node) => allowed[node]) : open, room),
  );
  const named = job.rules.flatMap((rule) => (rule.type === 'pin' ? (occupancy.site.indexOf.get(rule.node) ?? []) : []));
  const offered = new Set([...job.homeNodes(), ...named, ...lists.flatMap((list) => list.slice(0, count))]);
  return offered.size > 0 ? [...offered] : [0];
}

/** `open` is roomiest first. */
function candidateLists(occupancy: Occupancy, job: Member, open: number[], room: Float64Array): number[][] {
  const { nodes, monthlyPrice } = occupancy.site;
  const roomy = open.filter((node) => room[node] >= 1);
  const racks = groupedBy(roomy, (node) => nodes[node].rack);
  const homeRacks = new Set(job.homeNodes().map((node) => nodes[node].rack));
  const near = racks.filter(([node]) => homeRacks.has(nodes[node].rack));
  const lists = [open, interleave(near), greatest(racks, ({ length }) => Math.min(length, job.mostWorkers)) ?? []];
  if (job.packs) lists.push(open.filter((node) => occupancy.isInUse(node)));
  if (job.model.settings.goal === 'price') lists.push(descending(roomy, (node) => -monthlyPrice[node]));
  if (job.rules.some((rule) => 'over' in rule && rule.over === 'rack'))
    lists.push(interleave(groupedBy(open, (node) => nodes[node].rack)));
  for (const preferred of job.preferred) lists.push(open.filter((node) => preferred[node]));
  return lists;
}

/** By node: how many of the job's average workers it has room for beside the other jobs, without overload. */
export function roomOf(occupancy: Occupancy, job: Member): Float64Array {
  const { site } = occupancy;
  const { components, snapshots, settings } = job.model;
  const reserved = reservationsOf(site, job);
  const own = occupancy.workersOf(job);
  const total = new Float64Array(site.dimensions).map((_, at) =>
    sum(components, ({ count }, component) => count * reserved[component][at]),
  );
  total[CORES] = max(snapshots, ({ cpu }) => sum(cpu ?? [])) ?? 0;
  for (const link of [SENT, RECEIVED]) total[link] = sum(own, ({ demand }) => demand[link]);
  const workers = Math.min(job.mostWorkers, site.nodes.length);
  const needed = range(site.dimensions).filter((dimension) => total[dimension] > 0);
  const ownOn = rollup(
    own,
    (here) => totalOf(site.dimensions, here),
    ({ node }) => node,
  );
  return Float64Array.from(occupancy.used, (used, node) => {
    let room = Infinity;
    for (const at of needed) {
      const others = used[at] - (ownOn.get(node)?.[at] ?? 0);
      room = Math.min(room, ((site.limit(node, at, settings.maxUtilisation) - others) * workers) / total[at]);
    }
    return room;
  });
}

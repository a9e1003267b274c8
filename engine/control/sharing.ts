// Jobs with one `clusterName` see each other as those of a batch do. Each keeps a claim that the others read.
import { groups } from 'd3-array';
import type { Cluster } from '../../schemas/cluster.ts';
import type { JobDescription } from '../../schemas/job.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import type { BatchJob } from '../batch/requests.ts';
import { type Busy, busyOf, joined, withOthers } from '../batch/state/busy.ts';
import { Member } from '../batch/state/member.ts';
import { Occupancy } from '../batch/state/occupancy.ts';
import { onNodes } from '../batch/state/restrict.ts';
import { Site } from '../batch/state/site.ts';
import { DEFAULT_UTILISATION } from '../model/model.ts';
import type { ControlledJob } from './decide.ts';
import { compileLeniently, requestOf, smoothedTraffic } from './requests.ts';

/** By node id: what a job holds there. It is stored as JSON, so a later release must read this format too. */
export type Claim = readonly (readonly [string, Busy])[];

/** Every placement that may be running: the applied one, a pending one, and any that could be confirmed late. */
const placementsOf = ({ state }: ControlledJob): Assignment[][] =>
  [state.assignment, state.applied ?? [], state.superseded].flat().map(({ assignments }) => assignments);

/** The slots that its placements name and its cluster lacks. They are still the job's if they come back. */
export function strandedOf(job: ControlledJob): Claim {
  const slotsOn = new Map(job.description.cluster.nodes.map(({ id, slots = 1 }) => [id, slots]));
  const places = placementsOf(job).flat();
  const gone = places.filter(({ node, slot }) => slot >= (slotsOn.get(node) ?? 0));
  const byNode = groups(gone, ({ node }) => node);
  return byNode.map(([id, own]) => [id, { slots: [...new Set(own.map(({ slot }) => slot))] }]);
}

/** What its placements hold of the nodes that its cluster has. */
export function claimOf(job: ControlledJob): Claim {
  const { description } = job;
  const placements = placementsOf(job);
  const ids = new Set(placements.flat().map(({ node }) => node));
  const nodes = description.cluster.nodes.filter(({ id }) => ids.has(id)).map(({ busy: _, ...node }) => node);
  if (nodes.length === 0) return [];
  const request = { cluster: { nodes }, topology: description.topology, traffic: smoothedTraffic(job) };
  const site = new Site(request.cluster, [request]);
  const member = new Member(site, 0, request);
  const occupancy = new Occupancy(site);
  const held = nodes.map((): Busy => ({}));
  for (const assignments of placements) {
    occupancy.place(member, assignments);
    for (const node of occupancy.nodesOf(member))
      held[node] = joined(held[node], busyOf(site, occupancy.workersOn[node]), Math.max);
  }
  return nodes.map(({ id }, node) => [id, held[node]]);
}

/** Whether the cluster no longer offers a slot that the claim has. */
export function isDisplaced(claim: Claim, { nodes }: Cluster): boolean {
  const byId = new Map(claim);
  const offered = nodes.flatMap(({ id, slots = 1, busy }) =>
    (byId.get(id)?.slots ?? []).filter((slot) => slot < slots && !busy?.slots?.includes(slot)),
  );
  return offered.length < claim.flatMap(([, { slots = [] }]) => slots).length;
}

/** The description on the group's cluster, with the others' claims as `busy`. */
export function besideOthers(description: JobDescription, cluster: Cluster, others: readonly Claim[]): JobDescription {
  const taken = new Map<string, Busy>();
  for (const [id, busy] of others.flat())
    taken.set(
      id,
      joined(taken.get(id) ?? {}, busy, (a, b) => a + b),
    );
  const { maxUtilisation = DEFAULT_UTILISATION } = description.options ?? {};
  const nodes = cluster.nodes.map((node) => {
    const busy = taken.get(node.id);
    return busy ? withOthers(node, busy, maxUtilisation) : node;
  });
  // Its constraints were checked against its own cluster, and may name nodes that have gone since.
  const { constraints } = cluster === description.cluster ? description : onNodes(description, nodes);
  return { ...description, cluster: { ...cluster, nodes }, constraints };
}

/** The job as a batch on this cluster takes it: where it should run now, with its smoothed traffic. */
export function batchJobOf(job: ControlledJob, cluster: Cluster): BatchJob {
  const { assignments } = job.state.assignment;
  const description = besideOthers(job.description, cluster, []);
  const asked = requestOf(description, smoothedTraffic(job), assignments.length > 0 ? assignments : undefined);
  const { cluster: _, ...request } = compileLeniently(asked).request;
  return request;
}

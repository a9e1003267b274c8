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
import { differ, roomOf } from './description.ts';
import { compileLeniently, requestOf, smoothedTraffic } from './requests.ts';
import { isPending } from './state.ts';

/** By node id: what a job holds there. It is stored as JSON, so a later release must read this format too. */
export type Claim = readonly (readonly [string, Busy])[];

/** A withdrawn version may be under way, and holds its slots for this long. */
const WITHDRAWN_HELD_MS = 900_000;

export type JobAt = ControlledJob & { readonly at: number };

/** Every placement that may be running: the applied one, a pending one, and those that it replaced unconfirmed. */
function placementsOf({ state, at }: JobAt): Assignment[][] {
  const replaced = state.superseded.filter(
    ({ replacedAt = -Infinity }) => isPending(state) || at < replacedAt + WITHDRAWN_HELD_MS,
  );
  return [state.assignment, state.applied ?? [], replaced].flat().map(({ assignments }) => assignments);
}

/** By node id: the slots of these places. */
const slotsOf = (places: readonly Assignment[]): Claim =>
  groups(places, ({ node }) => node).map(([id, own]) => [id, { slots: [...new Set(own.map(({ slot }) => slot))] }]);

/** The slots that its placements name and its cluster lacks. They are still the job's if they come back. */
export function strandedOf(job: JobAt): Claim {
  const slotsOn = new Map(job.description.cluster.nodes.map(({ id, slots = 1 }) => [id, slots]));
  return slotsOf(
    placementsOf(job).flatMap((places) => places.filter(({ node, slot }) => slot >= (slotsOn.get(node) ?? 0))),
  );
}

/** What its placements hold of the nodes that its cluster has. */
export function claimOf(job: JobAt): Claim {
  const { description } = job;
  const placements = placementsOf(job);
  const named = new Map(slotsOf(placements.flat()));
  const nodes = description.cluster.nodes.filter(({ id }) => named.has(id)).map(({ busy: _, ...node }) => node);
  if (nodes.length === 0) return [];
  const request = { cluster: { nodes }, topology: description.topology, traffic: smoothedTraffic(job) };
  const site = new Site(request.cluster, [request]);
  const member = new Member(site, 0, request);
  const occupancy = new Occupancy(site);
  // A task that a resize has taken away runs in its slot until the repair is applied.
  const held = nodes.map(
    ({ id, slots = 1 }): Busy => ({ slots: named.get(id)?.slots?.filter((slot) => slot < slots) }),
  );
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

/** Whether the nodes of the claim offer something else than they did, so that a hard limit may be broken. */
export function hasChangedUnder(claim: Claim, before: Cluster, after: Cluster): boolean {
  const held = new Map(claim);
  const roomIn = ({ nodes }: Cluster) => roomOf(nodes.filter(({ id }) => held.has(id)));
  return differ(roomIn(before), roomIn(after));
}

/** Whether a job has given up a slot, or some of what it had reserved. */
export function hasReleased(before: Claim, after: Claim): boolean {
  const kept = new Map(after);
  return before.some(([id, was]) => {
    const now = kept.get(id) ?? {};
    const reserved = (busy: Busy) => roomOf([{ id, busy: joined(now, busy, Math.max) }]);
    return differ(reserved(was), reserved(now));
  });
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

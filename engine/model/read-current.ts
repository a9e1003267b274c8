import type { Node } from '../../schemas/cluster.ts';
import type { Assignment } from '../../schemas/plan-request.ts';
import { quote } from '../lib/words.ts';
import type { Findings } from './findings.ts';
import { warnOfGonePlaces, warnOfGoneTasks } from './gone.ts';
import { type Current, NOWHERE } from './model.ts';
import { type CompiledCluster, slotAt } from './read-cluster.ts';
import type { Job } from './read-job.ts';
import type { Rule } from './rule.ts';

interface CurrentContext {
  readonly job: Job;
  readonly cluster: CompiledCluster;
  readonly givenNodes: readonly Node[];
  readonly findings: Findings;
}

export function readCurrent(given: readonly Assignment[], rules: readonly Rule[], context: CurrentContext): Current {
  const { job, cluster, givenNodes, findings } = context;
  const slotOf = new Int32Array(job.tasks.count).fill(NOWHERE);
  const entries = new Array<Assignment | undefined>(job.tasks.count).fill(undefined);
  const restartsAnyway = new Uint8Array(cluster.slots.count);
  const gone: Assignment[] = [];
  given.forEach((entry, index) => {
    const task = job.names.get(entry.task) ?? -1;
    const node = cluster.nodeIndex.get(entry.node);
    const slot = node === undefined ? NOWHERE : slotAt(cluster, node, entry.slot);
    if (task < 0) {
      gone.push(entry);
      if (slot !== NOWHERE) restartsAnyway[slot] = 1;
    } else if (entries[task]) {
      findings.fault(`/current/${index}/task`, `${quote(entry.task)} is listed twice. A task runs in one place.`);
    } else {
      entries[task] = entry;
      slotOf[task] = slot;
    }
  });
  const forced = forcedMoves(slotOf, rules, cluster);
  for (let task = 0; task < slotOf.length; task++)
    if (forced[task] && slotOf[task] !== NOWHERE) restartsAnyway[slotOf[task]] = 1;
  if (gone.length > 0) {
    const absent = job.tasks.ids.filter((_, task) => !entries[task]);
    warnOfGoneTasks(gone, absent, findings);
  }
  if (slotOf.includes(NOWHERE)) warnOfGonePlaces(given, givenNodes, findings);
  return { slotOf, forced, restartsAnyway, entries, gone };
}

function forcedMoves(slotOf: Int32Array, rules: readonly Rule[], { slots }: CompiledCluster): Uint8Array {
  const forced = new Uint8Array(slotOf.length);
  for (let task = 0; task < slotOf.length; task++) if (slotOf[task] === NOWHERE) forced[task] = 1;
  for (const rule of rules) {
    if (rule.kind !== 'allow' || rule.soft) continue;
    for (let task = rule.tasks.first; task < rule.tasks.first + rule.tasks.count; task++) {
      const slot = slotOf[task];
      if (!forced[task] && (!rule.nodes[slots.node[slot]] || (rule.slot ?? slot) !== slot)) forced[task] = 1;
    }
  }
  return forced;
}

// Flink takes no placement from outside. These are the settings that bring it closest to a plan.
import { greatest, groups, sum } from 'd3-array';
import type { Plan } from '../typescript/index.ts';
import type { Request } from './observe/observation.ts';

export interface Setting {
  readonly setting: string;
  readonly detail: string;
}

type Assignments = Plan['assignments'];

export const ADVICE_ONLY =
  'This plan is advice: Flink lets no outside program place a subtask, so nothing was changed. ' +
  'None of its settings considers traffic, and so they may win only part of the gain.';

const groupOf = (task: string): string => task.split(':')[0];

/** A version that cannot be read counts as old, since a setting that Flink lacks can keep it from starting. */
function isAtLeast(version: string | undefined, major: number, minor: number): boolean {
  const [hasMajor, hasMinor] = (version ?? '').split(/\D/).map(Number);
  return hasMajor > major || (hasMajor === major && hasMinor >= minor);
}

function balanceMode({ cluster }: Request, assignments: Assignments, version: string | undefined): Setting {
  const room = cluster.nodes.map(({ slots = 1, busy }) => slots - (busy?.slots?.length ?? 0)).sort((a, b) => b - a);
  const used = new Set(assignments.map(({ node }) => node)).size;
  const isPacked = sum(room.slice(0, used - 1)) < assignments.length && used < room.length;
  const canPack = isAtLeast(version, 2, 1);
  const mode = isPacked ? (canPack ? 'MIN_RESOURCES' : 'NONE') : 'SLOTS';
  const aim = {
    MIN_RESOURCES: 'keeps to as few TaskManagers as it can, as this mode does',
    NONE: 'keeps to as few TaskManagers as it can. Flink has a mode for that from 2.1; before, it can only stop spreading',
    SLOTS: 'spreads slots over the TaskManagers, as this mode does',
  }[mode];
  return {
    setting: isAtLeast(version, 1, 19)
      ? `taskmanager.load-balance.mode: ${mode}`
      : `cluster.evenly-spread-out-slots: ${!isPacked}`,
    detail: `The plan ${aim}. It is a setting of the whole cluster.`,
  };
}

function sharedGroups({ traffic }: Request): Setting[] {
  const crossing = (traffic.flows ?? []).filter(({ from, to }) => groupOf(from) !== groupOf(to));
  const pairs = groups(crossing, ({ from, to }) => [groupOf(from), groupOf(to)].sort().join(' and '));
  const heaviest = greatest(pairs, ([, flows]) => sum(flows, ({ rate }) => rate));
  if (!heaviest) return [];
  const detail = `In the job's code, give ${heaviest[0]} one name. No other two groups exchange more messages.`;
  return [{ setting: 'slotSharingGroup(name)', detail }];
}

function pins(assignments: Assignments): Setting[] {
  const whole = groups(assignments, ({ task }) => groupOf(task))
    .filter(([, own]) => own.every(({ node }) => node === own[0].node))
    .map(([group, own]) => `${group} to ${own[0].node}`);
  if (whole.length === 0) return [];
  const detail =
    `Pin ${whole.join(', ')}, by a resource that only that TaskManager lists in \`external-resources\`. ` +
    'Only the default scheduler obeys this, which rules out `advise --apply`.';
  return [{ setting: 'SlotSharingGroup.Builder.setExternalResource(name, 1)', detail }];
}

function widerManagers({ cluster }: Request, assignments: Assignments): Setting[] {
  if (cluster.nodes.some(({ slots = 1 }) => slots >= assignments.length)) return [];
  const detail = 'A TaskManager this large could hold the whole job, and then no message would cross the network.';
  return [{ setting: `taskmanager.numberOfTaskSlots: ${assignments.length}`, detail }];
}

/** `version` is the cluster's, such as 2.2.0. */
export const closestSettings = (request: Request, assignments: Assignments, version: string | undefined): Setting[] => [
  balanceMode(request, assignments, version),
  ...sharedGroups(request),
  ...pins(assignments),
  ...widerManagers(request, assignments),
];

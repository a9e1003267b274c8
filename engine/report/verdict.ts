import type { Verdict, Warning } from '../../schemas/plan.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, listed, percent, warning } from '../lib/words.ts';
import { NOWHERE } from '../model/model.ts';
import { decisiveDifference } from '../objective/margins.ts';
import { differenceInWords, speedInWords, tieInWords } from './differences.ts';
import { isSlower, type Rated, speedUpOf, TOLERATED_SLOWDOWN } from './rating.ts';
import { needlesslyStopped } from './stopped.ts';

/** Whether to leave the placement that runs for another. */
export function verdictOf(current: Rated, planned: Rated): Verdict {
  const { action, reason } = decide(current, planned);
  return { action, reason: `${speedInWords(current, planned)} ${reason}`.trimStart() };
}

const apply = (reason: string): Verdict => ({ action: 'apply', reason });
const keep = (reason: string): Verdict => ({ action: 'keep', reason });

function decide(current: Rated, planned: Rated): Verdict {
  const [broken] = planned.checked.violations;
  if (broken) return keep(`The plan breaks a hard limit. ${broken.detail}`);
  const stopped = needlesslyStopped(current, planned);
  if (stopped.length > 0)
    return keep(`The plan stops ${counted(stopped.length, 'task')} running within the limits: ${listed(stopped)}.`);
  const [fault] = current.checked.violations;
  if (fault) return apply(`The current placement ${faultInWords(current, fault.code)}. ${fault.detail}`);
  const difference = decisiveDifference(planned.model.settings, current, planned);
  if (!difference) return keep(tieInWords(current, planned));
  const reason = `The plan ${differenceInWords(difference, current, planned)}`;
  if (!difference.isBetter) return keep(`${reason}.`);
  const isCheaper = exceeds(current.score.cost, planned.score.cost);
  return isCheaper && isSlower(current, planned) && !isSlowdownAskedFor(current, planned)
    ? keep(`${reason}, but is predicted to be more than ${percent(TOLERATED_SLOWDOWN)} slower.`)
    : apply(`${reason}.`);
}

/** `pack` trades throughput for nodes, and the goal `price` for money. */
const isSlowdownAskedFor = (current: Rated, planned: Rated): boolean =>
  planned.score.packedNodes < current.score.packedNodes || exceeds(current.score.price, planned.score.price);

function faultInWords({ model }: Rated, code: string): string {
  if (code !== 'unplaced') return 'breaks a hard limit';
  return model.current?.entries.includes(undefined) ? 'is partial' : 'uses a node or slot that is gone';
}

/** What could mislead someone who sets the plan's figures beside those of `current`, or who applies it regardless. */
export function changeWarnings(current: Rated, planned: Rated): Warning[] {
  const { tasks } = current.model;
  const absent = tasks.ids.filter((_, task) => current.placement.slotOf[task] === NOWHERE);
  if (absent.length > 0) {
    const detail = `\`current\` has no slot for ${absent.length} of ${counted(tasks.count, 'task')} (${listed(absent)}). Its figures leave them and their traffic out, so no gain over it is claimed.`;
    return [warning('partial-current', detail, absent)];
  }
  if (!isSlower(current, planned)) return [];
  const { bottleneck } = planned.prediction;
  const subjects = bottleneck ? [bottleneck.id] : [];
  const cause = bottleneck ? ` The ${bottleneck.kind} ${listed(subjects)} fills first.` : '';
  const detail = `It is predicted to sustain ${percent(1 - (speedUpOf(current, planned) ?? 1))} less than the current placement.${cause}`;
  return [warning('lower-throughput', detail, subjects)];
}

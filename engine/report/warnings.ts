import type { Warning } from '../../schemas/plan.ts';
import type { Checked } from '../check/check.ts';
import { UsableNodes } from '../constraints/usable-nodes.ts';
import { largestOf } from '../lib/collections.ts';
import { exceeds } from '../lib/tolerance.ts';
import { counted, figure, listed, percent, warning } from '../lib/words.ts';
import { layoutOf } from '../measure/layout.ts';
import { skewsOf } from '../measure/routes.ts';
import { type Model, NOWHERE, type Placement } from '../model/model.ts';
import { blockId } from '../model/names.ts';
import type { Measured } from './metrics.ts';
import { withinWhatOutranks } from './outranking.ts';
import { overloadWarnings } from './overload-warnings.ts';
import { priceWarnings } from './price-warnings.ts';
import type { Author } from './rating.ts';

/** Everything that the placement gives up, each with its cause. */
export function warningsOf(measured: Measured, checked: Checked, author: Author): Warning[] {
  return [
    ...unplacedWarnings(measured, author),
    ...overloadWarnings(measured, author),
    ...priceWarnings(measured),
    ...balanceWarnings(measured, author),
    ...skewWarnings(measured, author),
    ...emptyWorkerWarnings(measured, author),
    ...softRuleWarnings(measured, checked, author),
    ...(measured.placement.warnings ?? []),
    ...measured.running.warnings,
  ];
}

function unplacedWarnings(
  { running: { tasks, settings }, placement: { slotOf } }: Measured,
  author: Author,
): Warning[] {
  if (!settings.partial || !slotOf.includes(NOWHERE)) return [];
  const ids = tasks.ids.filter((_, task) => slotOf[task] === NOWHERE);
  const unpursued =
    author === 'auto' && settings.goal !== 'traffic'
      ? ` The goal "${settings.goal}" is not pursued until every task fits.`
      : '';
  const detail = `It leaves out ${ids.length} of ${counted(tasks.count, 'task')} (${listed(ids)}). The metrics cover the rest.${unpursued}`;
  return [warning('unplaced', detail, ids)];
}

function balanceWarnings({ running: model, placement, loadings, metrics }: Measured, author: Author): Warning[] {
  const { imbalance } = model.settings;
  if (imbalance === null) return [];
  const over = placement.workers.filter((_, i) =>
    loadings.some(({ loads, shares }) => exceeds(loads[i], (1 + imbalance) * shares[i])),
  );
  if (over.length === 0) return [];
  const limits = loadings.map(({ shares }) => (1 + imbalance) * largestOf(shares));
  const hot = model.tasks.ids.filter((_, task) =>
    model.snapshots.some(({ load }, i) => exceeds(load[task], limits[i])),
  );
  const ids = Array.from(over, (slot) => blockId(model, 'worker', slot));
  const cause =
    hot.length > 0
      ? `No placement on these workers keeps it, because of ${listed(hot)}.`
      : causeOf(model, placement, author);
  const detail = `The load passes the balance limit of ${percent(imbalance)} on ${counted(ids.length, 'worker')} (${listed(ids)}), at worst ${percent(metrics.imbalance)} above its share. ${cause}`;
  const unbalanced = warning('imbalance', detail.trimEnd(), ids);
  if (hot.length === 0) return [unbalanced];
  const advice = 'Raise its parallelism, spread its keys, or use fewer workers.';
  const hotDetail = `${hot.length > 1 ? 'Each of ' : ''}${listed(hot)} alone carries more load than any worker should. ${advice}`;
  return [warning('hot-task', hotDetail, hot), unbalanced];
}

function skewWarnings({ running: model, placement }: Measured, author: Author): Warning[] {
  const sticky = model.snapshots.flatMap(({ flows }) => flows.filter(({ routing }) => routing === 'sticky'));
  if (sticky.length === 0) return [];
  const { maxSkew } = model.settings;
  const layout = layoutOf(model, placement.slotOf);
  const overfed = new Set<string>();
  let worst = 0;
  for (const flow of sticky)
    for (const [i, skew] of skewsOf(layout, flow).entries()) {
      if (exceeds(skew, maxSkew)) overfed.add(model.tasks.ids[flow.to.first + i]);
      worst = Math.max(worst, skew);
    }
  if (overfed.size === 0) return [];
  const detail =
    `Sticky senders give ${listed([...overfed])} up to ${figure(worst)} times its share; the limit is ${maxSkew}. ` +
    `Too few receivers are beside them. ${causeOf(model, placement, author)}`;
  return [warning('skew', detail.trimEnd(), [...overfed])];
}

/** The user's own placement is only topped up with empty workers: nobody chose them. */
function emptyWorkerWarnings({ running: model, placement }: Measured, author: Author): Warning[] {
  if (author === null || model.settings.placement === 'pack') return [];
  const used = new Set(placement.slotOf);
  const empty = [...placement.workers].filter((slot) => !used.has(slot));
  if (empty.length === 0) return [];
  const ids = empty.map((slot) => blockId(model, 'worker', slot));
  const cause =
    author === 'auto' ? whyEmpty(model, placement, empty) : `\`${author}\` follows its own rule for filling workers.`;
  const detail = `It gives no task to ${empty.length} of ${counted(placement.workers.length, 'worker')} (${listed(ids)}). ${cause}`;
  return [warning('empty-worker', detail, ids)];
}

function whyEmpty(model: Model, { slotOf }: Placement, empty: readonly number[]): string {
  const { settings, rules, current } = model;
  const usable = new UsableNodes(model);
  if (empty.every((slot) => usable.weight[model.slots.node[slot]] === 0))
    return 'No task can run there: the node has too little free, or the hard constraints forbid it.';
  if (slotOf.includes(NOWHERE)) return 'No way was found to fit the tasks that are left out there.';
  const limits = [
    settings.maxMoves < Infinity && '`maxMoves`',
    settings.maxRestarts < Infinity && '`maxRestarts`',
    rules.length > 0 && 'the constraints',
    model.resources.length > 0 && 'the reserved resources',
  ].filter(Boolean);
  const within = limits.length > 0 ? `Within ${limits.join(' and ')}, every` : 'Every';
  const loss = current ? 'costs more, is less balanced or only adds moves' : 'costs more or is less balanced';
  const advice = settings.imbalance === null ? 'Set' : 'Lower';
  return `${within} placement found that uses more workers ${loss}. ${advice} \`imbalance\` to spread the load further, or ask for fewer workers.`;
}

/** What stood above balance and skew when the placement was chosen. */
function causeOf(model: Model, placement: Placement, author: Author): string {
  if (author === null) return '';
  if (author !== 'auto') return `\`${author}\` follows its own rule for balance.`;
  const within = withinWhatOutranks('balanceExcess', model, placement);
  return within
    ? `No more even split of these tasks was found${within}.`
    : 'The tasks are too few or too unequal: no more even split was found.';
}

function softRuleWarnings(
  { running: model, placement }: Measured,
  { brokenSoftRules }: Checked,
  author: Author,
): Warning[] {
  if (brokenSoftRules.length === 0) return [];
  const cause =
    author === 'auto'
      ? ` No placement on the workers that the job may have was found that breaks fewer soft rules${withinWhatOutranks('softBroken', model, placement)}.`
      : '';
  return brokenSoftRules.map(({ code, detail, subjects, pointer }) => ({
    ...warning(code, detail + cause, subjects),
    pointer,
  }));
}

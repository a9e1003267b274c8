import { sum } from 'd3-array';
import type { CutFlow } from '../../schemas/reasons.ts';
import { exceeds } from '../lib/tolerance.ts';
import { percent, quote } from '../lib/words.ts';
import { changesOf } from '../measure/changes.ts';
import type { Layout } from '../measure/layout.ts';
import { overloadOf } from '../measure/overload.ts';
import { isBudgeted, type Model, NOWHERE, type Placement, type TaskRange } from '../model/model.ts';
import { LEVELS } from '../model/network.ts';
import type { Rule } from '../model/rule.ts';
import { overlap } from '../model/task-range.ts';
import { type BlockLimit, capacitiesOf, type LevelCapacities, limitsOf, usedBy } from './bound/limits.ts';
import { mostKept, sizedFlows } from './bound/wide-flow.ts';
import type { CutTraffic } from './costliest-cuts.ts';
import { type Probe, probesOf } from './probe.ts';
import { isProbed, ruleAgainstMove, ruleBetween } from './rule-causes.ts';

export type CutCause = Pick<CutFlow, 'cause' | 'detail' | 'constraint'>;

const NOTHING_FOUND = 'No limit was found in the way: the scheduler did not look for this saving, or did not find it.';

export function nameOf({ tasks, components }: Model, { first, count }: TaskRange): string {
  return count > 1 ? components[tasks.component[first]].id : tasks.ids[first];
}

const byRule = (rule: Rule, detail: string): CutCause => ({ cause: 'rule', detail, constraint: rule.index });

const byLimit = ({ cause, rule }: BlockLimit, detail: string): CutCause =>
  rule ? byRule(rule, detail) : { cause, detail };

/** Works out what keeps the ends of a cut flow apart in one placement. */
export class Causes {
  private readonly model: Model;
  private readonly placement: Placement;
  private readonly layout: Layout;
  private readonly limits: readonly BlockLimit[];
  private readonly used: readonly Float64Array[];
  private readonly probes: readonly Probe[];
  private capacities?: readonly LevelCapacities[];

  constructor(model: Model, placement: Placement, layout: Layout, cuts: readonly CutTraffic[]) {
    this.model = model;
    this.placement = placement;
    this.layout = layout;
    this.limits = limitsOf(model, placement);
    this.used = this.limits.map((limit) => usedBy(limit.size, layout, limit.level));
    const pairs = cuts.filter((cut) => cut.flows.length === 0).map(({ from, to }) => [from.first, to.first]);
    this.probes = probesOf(model, layout, [...pairs, ...pairs.map((pair) => pair.toReversed())]);
  }

  of(cut: CutTraffic): CutCause {
    const { slotOf } = this.placement;
    if ([cut.from, cut.to].some(({ first, count }) => slotOf.subarray(first, first + count).includes(NOWHERE)))
      return { cause: 'resource', detail: 'Some of its tasks are not placed.' };
    const rule = ruleBetween(this.model, this.layout, cut.from, cut.to);
    if (rule) return byRule(rule, `The rule (${rule.label}) keeps its ends apart.`);
    return cut.flows.length > 0 ? this.ofWideFlow(cut) : this.ofPair(cut.from.first, cut.to.first);
  }

  /** Of the two ways to bring the tasks together, those that would pay must each be barred by something. */
  private ofPair(from: number, to: number): CutCause {
    const probes = this.probes
      .filter(({ task, partner }) => (task === from && partner === to) || (task === to && partner === from))
      .sort((a, b) => a.change - b.change);
    const causes = probes.filter((probe) => probe.change < 0).map((probe) => this.obstacleTo(probe));
    if (causes.length > 0) return causes.find(({ cause }) => cause === 'scheduler') ?? causes[0];
    const [{ task, worstHit }] = probes;
    const [mover, left] = [{ first: task, count: 1 }, worstHit].map((end) => end && quote(nameOf(this.model, end)));
    const example = left ? `: ${mover} would leave ${left}` : '';
    return {
      cause: 'trade-off',
      detail: `Moving either task to the other cuts at least as much as it saves${example}.`,
    };
  }

  private obstacleTo(probe: Probe): CutCause {
    const { ids } = this.model.tasks;
    const move = `Moving ${quote(ids[probe.task])} to the worker of ${quote(ids[probe.partner])} would`;
    const rule = ruleAgainstMove(this.model, this.layout, probe.task, probe.partner);
    if (rule) return byRule(rule, `${move} break the rule (${rule.label}).`);
    const limit = this.limitAgainst(probe);
    if (limit && limit.cause !== 'balance') return byLimit(limit, `${move} pass ${limit.name}.`);
    const stays = this.model.current?.slotOf[probe.task] === this.placement.slotOf[probe.task];
    const budget = stays && this.spentBudget(this.moveCostOf(probe.task) + (limit ? 1 : 0));
    if (budget) return { cause: 'budget', detail: `${move} pass ${budget}.` };
    if (limit) return byLimit(limit, `${move} pass ${limit.name}.`);
    return this.addsOverload(probe)
      ? { cause: 'resource', detail: `${move} put a node or link further over \`maxUtilisation\`.` }
      : this.unprobedCause();
  }

  private addsOverload({ task, partner }: Probe): boolean {
    const { slotOf } = this.placement;
    return exceeds(overloadOf(this.model, slotOf.with(task, slotOf[partner])), overloadOf(this.model, slotOf));
  }

  private limitAgainst({ task, partner }: Probe): BlockLimit | undefined {
    return this.limits.find(({ level, size, allowed }, index) => {
      const block = this.layout.blockOf[level][partner];
      if (size[task] === 0 || block === this.layout.blockOf[level][task]) return false;
      return exceeds(this.used[index][block] + size[task], allowed(block));
    });
  }

  private ofWideFlow(cut: CutTraffic): CutCause {
    this.capacities ??= capacitiesOf(this.model, this.placement, this.layout, this.limits);
    const [tightest] = this.capacities.map((room) => this.alone(cut, room)).sort((a, b) => b.cost - a.cost);
    if (tightest && tightest.cost >= cut.cost / 2) {
      const { limit, leaving, level } = tightest;
      const detail = `Within ${limit.name} a ${LEVELS[level]} holds only part of it: at least ${percent(leaving)} must leave its ${LEVELS[level]}.`;
      return limit.rule ? byRule(limit.rule, detail) : { cause: 'too-wide', detail };
    }
    const budget = this.spentBudget(Math.min(this.moveCostOf(cut.from.first), this.moveCostOf(cut.to.first)) + 1);
    if (budget) return { cause: 'budget', detail: `Bringing its ends closer takes more than is left of ${budget}.` };
    const limit = this.fullestAround(cut);
    if (!limit) return this.unprobedCause();
    const competitor = this.heaviestCompetitor(cut);
    if (!competitor) return byLimit(limit, `Its ends could be closer, but share ${limit.name} with other tasks.`);
    const [from, to] = [competitor.from, competitor.to].map((end) => quote(nameOf(this.model, end)));
    const detail = `Within ${limit.name} it competes for room with other flows, most of all ${from} to ${to}.`;
    return { cause: 'trade-off', detail };
  }

  /** The least that the flow would cost were it the only one, and the least share of it that crosses the lowest level. */
  private alone(
    cut: CutTraffic,
    { limit, size, capacity }: LevelCapacities,
  ): { limit: BlockLimit; cost: number; leaving: number; level: number } {
    const { levelCosts, snapshots } = this.model;
    const flows = sizedFlows(cut.flows, size);
    const crossing = capacity.map(
      (room) => sum(flows, (wide) => wide.flow.weight * (1 - mostKept(wide, room))) / snapshots.length,
    );
    const cost = sum(crossing, (weight, level) => weight * levelCosts[level]);
    const level = levelCosts.findIndex((levelCost) => levelCost > 0);
    return { limit, cost, leaving: crossing[level] / cut.weight, level };
  }

  /** Of the limits that the flow's tasks count against, the one with the least room where they run. */
  private fullestAround({ from, to }: CutTraffic): BlockLimit | undefined {
    let fullest: BlockLimit | undefined;
    let most = 0;
    for (const { limit } of this.capacities ?? []) {
      const used = this.used[this.limits.indexOf(limit)];
      let [taken, allowed] = [0, 0];
      for (const { first, count } of [from, to])
        for (let task = first; task < first + count; task++) {
          const block = this.layout.blockOf[limit.level][task];
          if (limit.size[task] > 0) taken += used[block];
          allowed += limit.allowed(block);
        }
      if (taken > most * allowed) [fullest, most] = [limit, taken / allowed];
    }
    return fullest;
  }

  private heaviestCompetitor(cut: CutTraffic): { from: TaskRange; to: TaskRange } | undefined {
    const touches = (end: TaskRange): boolean => overlap(end, cut.from) || overlap(end, cut.to);
    const own = new Set(cut.flows);
    return this.model.snapshots
      .flatMap((snapshot) =>
        snapshot.flows.filter((flow) => !own.has(flow) && (touches(flow.from) || touches(flow.to))),
      )
      .sort((a, b) => b.weight - a.weight)[0];
  }

  /** The budget that has no room for moves that spend this much. A full worker takes two: an exchange. */
  private spentBudget(needed: number): string | null {
    const { current, settings } = this.model;
    if (!current || !isBudgeted(settings)) return null;
    const { movesSpent, restartsSpent } = changesOf(this.model, current, this.placement.slotOf);
    if (movesSpent + needed > settings.maxMoves) return '`maxMoves`';
    return restartsSpent + 2 > settings.maxRestarts ? '`maxRestarts`' : null;
  }

  private moveCostOf(task: number): number {
    return this.model.components[this.model.tasks.component[task]].moveCost;
  }

  private unprobedCause(): CutCause {
    const rule = this.model.rules.find((each) => !isProbed(each));
    if (rule) return byRule(rule, `Nothing was found in the way, unless it is the rule (${rule.label}).`);
    const { goal } = this.model.settings;
    return goal === 'traffic'
      ? { cause: 'scheduler', detail: NOTHING_FOUND }
      : { cause: 'trade-off', detail: `No limit was found in the way, but the goal "${goal}" comes before cost.` };
  }
}

// What the run was asked to keep to, and whether it did.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Plan } from '../../../schemas/plan.ts';
import type { PlanRequest } from '../../../schemas/plan-request.ts';
import { Badge, Card } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { balanceLimitOf, GOALS, ruleInWords } from '../rule-words.ts';
import { counted, percent, whole } from '../words.ts';

interface Limit {
  words: string;
  isHard: boolean;
  isKept: boolean;
  note?: string;
}

const COLUMNS: readonly Column<Limit>[] = [
  ['Rule', ({ words }) => words],
  ['Kind', ({ isHard }) => (isHard ? 'hard' : 'soft')],
  ['Outcome', ({ isKept }) => <Badge word={isKept ? 'kept' : 'broken'} />],
  ['Note', ({ note }) => <Prose text={note} />, 'prose'],
];

function limitsOf({ constraints = [], options = {}, topology }: PlanRequest, plan: Plan): Limit[] {
  const { metrics, warnings, prediction } = plan;
  const { maxUtilisation = 0.8 } = options;
  const imbalance = balanceLimitOf(options);
  const isWarned = (...codes: string[]) => warnings.some(({ code }) => codes.includes(code));
  const cap = (most: number | undefined, noun: string, used: number, forced = 0): Limit[] => {
    const note = `It has ${whole(used)}${forced > 0 ? `, of which ${whole(forced)} are forced, and free` : ''}.`;
    return most === undefined ? [] : [{ words: `At most ${counted(most, noun)}`, isHard: true, isKept: true, note }];
  };
  const rules = constraints.map((rule, at): Limit => {
    // The warnings of an earlier release have no pointer, but name the constraint by its position.
    const breach = warnings.find(
      ({ code, pointer, detail }) =>
        code === 'soft-rule' && (pointer ? pointer === `/constraints/${at}` : detail.startsWith(`Constraint ${at} `)),
    );
    return { words: ruleInWords(rule), isHard: !rule.soft, isKept: !breach, note: breach?.detail };
  });
  const balance = {
    words: `No worker is more than ${percent(imbalance)} above its share of the load`,
    isHard: false,
    isKept: !isWarned('imbalance'),
    note: `The busiest is ${percent(metrics.imbalance)} above.`,
  };
  const overload = {
    words: `Observed use stays under ${percent(maxUtilisation)} of each node's cores and link`,
    isHard: false,
    isKept: !isWarned('over-utilised', 'over-utilised-link'),
  };
  return [
    ...rules,
    ...cap(topology?.workers, 'worker', metrics.workers),
    ...cap(options.maxMoves, 'move', metrics.moves, metrics.forcedMoves),
    ...cap(options.maxRestarts, 'restart', metrics.workersRestarted, metrics.forcedRestarts),
    ...(imbalance === null ? [] : [balance]),
    ...(prediction.utilisation.some(({ cpu, link }) => (cpu ?? link) !== null) ? [overload] : []),
  ].sort((a, b) => Number(a.isKept) - Number(b.isKept));
}

export function Limits({ request, plan }: { request: PlanRequest; plan: Plan }): VNode {
  const limits = useMemo(() => limitsOf(request, plan), [request, plan]);
  const { goal = 'traffic', placement } = request.options ?? {};
  const about = `The goal: ${GOALS[goal].toLowerCase()}${placement === 'pack' ? ', on as few nodes as possible' : ''}.`;
  return (
    <Card title="Goal and rules" about={about}>
      {limits.length > 0 && <Table noun="rules" rows={limits} columns={COLUMNS} />}
    </Card>
  );
}

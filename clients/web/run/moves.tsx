import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Gain, Move, Plan } from '../../../schemas/plan.ts';
import { Badge, Card } from '../parts/layout.tsx';
import { Prose } from '../parts/prose.tsx';
import { type Column, known, Table } from '../parts/table.tsx';
import { counted, money, percent, perSecond, short, whole } from '../words.ts';

const place = (at: Move['from']): string => (at ? `${at.node}, slot ${at.slot}` : 'nowhere');

const MOVE_COLUMNS: readonly Column<Move & { step: number }>[] = [
  ['Step', ({ step }) => whole(step)],
  ['Task', ({ task }) => task],
  ['From', ({ from }) => place(from)],
  ['To', ({ to }) => place(to)],
  ['Why', ({ forced }) => <Badge word={forced ? 'forced' : 'chosen'} />],
];

const GAIN_COLUMNS: readonly Column<Gain>[] = [
  ['Move budget', ({ budget }) => whole(budget)],
  ['Moves', ({ moves }) => whole(moves), 'number'],
  ['Restarts', ({ workersRestarted }) => whole(workersRestarted), 'number'],
  ['Throughput', ({ throughput }) => perSecond(throughput), 'number'],
  ['Price a month', ({ monthlyPrice }) => money(monthlyPrice), 'number'],
  ['Cost', ({ cost }) => short(cost), 'number'],
  ['Imbalance', ({ imbalance }) => percent(imbalance), 'number'],
  ['Cost saved', ({ gain }) => percent(gain), 'number'],
  ['Verdict', ({ action }) => (action ? <Badge word={action} /> : '–')],
];

export function Moves({ plan: { moves, moveOrder, metrics, gains } }: { plan: Plan }): VNode | null {
  const steps = useMemo(() => moves?.map((move, index) => ({ ...move, step: index + 1 })), [moves]);
  if (!steps) return null;
  const count = `${counted(metrics.moves, 'move')} and ${counted(metrics.workersRestarted, 'worker restart')}.`;
  return (
    <Card
      title="Moves"
      about={steps.length > 0 ? `${count} ${moveOrder?.detail ?? ''}` : 'Every task stays where it is.'}
    >
      {steps.length > 0 && <Table noun="moves" rows={steps} columns={MOVE_COLUMNS} />}
      {gains && <h3>What each budget buys</h3>}
      {gains && <Table noun="budgets" rows={gains} columns={known(GAIN_COLUMNS, gains)} />}
    </Card>
  );
}

export function Unplaced({ plan: { unplaced } }: { plan: Plan }): VNode | null {
  if (!unplaced?.length) return null;
  return (
    <Card title="Not placed" about={`No slot was found for ${counted(unplaced.length, 'task')}.`}>
      <Table
        noun="unplaced tasks"
        rows={unplaced}
        columns={[
          ['Task', ({ task }) => task],
          ['Why', ({ reason }) => <Prose text={reason} />, 'prose'],
        ]}
      />
    </Card>
  );
}

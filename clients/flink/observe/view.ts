import { max } from 'd3-array';
import { amount, counted, duration, percent } from '../../cli/numbers.ts';
import { paragraph, sections } from '../../cli/output.ts';
import { table } from '../../cli/table.ts';
import { type Line, styled } from '../../cli/text.ts';
import type { Observation } from './observation.ts';
import type { Vertex } from './rates.ts';

const worst = ({ subtasks }: Vertex, field: 'busy' | 'backPressured'): string =>
  percent(subtasks.some((each) => each[field] === null) ? null : (max(subtasks, (each) => each[field]) ?? 0));

const verticesView = (vertices: readonly Vertex[]): Line[] =>
  table(vertices, [
    { title: 'Subtasks', cell: ({ subtasks }) => amount(subtasks.length), align: 'right' },
    { title: 'Input', cell: ({ inputs }) => inputs.map(({ shipStrategy }) => shipStrategy).join(', ') || '-' },
    { title: 'Messages/s', cell: ({ rate }) => amount(rate), align: 'right' },
    { title: 'Skew', cell: ({ skew }) => amount(skew), align: 'right' },
    { title: 'Busy', cell: (vertex) => worst(vertex, 'busy'), align: 'right' },
    { title: 'Back-pressured', cell: (vertex) => worst(vertex, 'backPressured'), align: 'right' },
    { title: 'Backlog', cell: ({ backlog }) => amount(backlog), align: 'right' },
    { title: 'State, kB', cell: ({ stateBytes }) => amount(stateBytes && stateBytes / 1000), align: 'right' },
    { title: 'Vertex', cell: ({ id }) => id },
  ]);

export const slotsView = ({ slots }: Observation, most: number): Line[] =>
  table(
    slots,
    [
      { title: 'Task', cell: ({ task }) => task },
      { title: 'Now on', cell: ({ taskManager }) => taskManager },
      {
        title: 'Subtasks (estimate)',
        cell: ({ subtasks }) => subtasks.map(({ vertex, index }) => `${vertex} [${index}]`).join(', '),
      },
    ],
    most,
  );

export const estimatesView = ({ estimates }: Observation): Line[] =>
  estimates.flatMap(({ detail }) => paragraph(detail, styled('dim', 'Estimate: ')));

export function observationView(observation: Observation, most: number): Line[] {
  const { job, seconds, slots, vertices } = observation;
  return sections(
    [styled('bold', `${job.name} (${job.id}) in ${counted(slots.length, 'slot')}, over ${duration(seconds)}`)],
    verticesView(vertices),
    slotsView(observation, most),
    estimatesView(observation),
  );
}

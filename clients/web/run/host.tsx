// One node of the map, with its workers and their tasks.
import { sort } from 'd3-array';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Prediction } from '../../../schemas/prediction.ts';
import { Button } from '../parts/controls.tsx';
import { Badge, colourOf } from '../parts/layout.tsx';
import { type Host, stretchesOf, type Worker } from '../picture/arrangement.ts';
import type { Job } from '../picture/job.ts';
import { counted, percent, short, whole } from '../words.ts';
import { bestMatchOf, MATCH, matchOf } from './match.ts';

/** What the map points out. */
export interface Marks {
  job: Job;
  /** The search, in lower case. */
  wanted: string;
  moved: ReadonlySet<string>;
  prediction: Prediction | undefined;
  /** The balance limit, as load ÷ share. */
  mostLoad: number;
}

/** The load ÷ share that fills a bar. */
const FULL_BAR = 1.5;

/** In a job of more tasks, a worker names only those that are searched for, until it is asked for more. */
const MOST_NAMED_TASKS = 400;
const FEW_TASKS = 8;

/** The first few, and a button that shows more. */
function useFirst<Item>(items: readonly Item[], few: number, noun: string): [Item[], VNode | false] {
  const [asked, setAsked] = useState(0);
  const most = Math.max(few, asked);
  const count = most > 0 && items.length <= most + 1 ? items.length : most;
  const more = count < items.length && (
    <Button kind="quiet" onClick={() => setAsked(Math.max(32, 4 * most))}>
      {count > 0 ? `${whole(items.length - count)} more ${noun}` : `Show ${noun}`}
    </Button>
  );
  return [items.slice(0, count), more];
}

/** A stripe for each component, as wide as its part of the tasks. */
function mixOf(tasks: readonly number[], { componentOf }: Job): string {
  const at = (position: number) => `${(100 * position) / tasks.length}%`;
  const stripes = stretchesOf(tasks.map((task) => componentOf[task] ?? 0));
  return `linear-gradient(90deg, ${stripes.map(({ block, start, end }) => `${colourOf(block)} ${at(start)} ${at(end)}`)})`;
}

function WorkerBox({ worker: { slot, tasks, load }, marks }: { worker: Worker; marks: Marks }): VNode {
  const { job, wanted, moved, mostLoad } = marks;
  const match = (task: number) => matchOf(job.tasks[task], wanted);
  const isFound = (task: number) => wanted !== '' && match(task) !== MATCH.none;
  const found = tasks.filter(isFound);
  const few = job.tasks.length > MOST_NAMED_TASKS ? Math.min(found.length, FEW_TASKS) : FEW_TASKS;
  const [shown, more] = useFirst(sort(tasks, match), few, 'tasks');
  return (
    <div class="worker">
      <div class="worker-head">
        <span>
          Slot {slot} · {counted(tasks.length, 'task')}
        </span>
        {load !== null && (
          <>
            <span class={load > mostLoad ? 'load over' : 'load'} style={{ '--share': `${100 / FULL_BAR}%` }}>
              <i style={{ width: `${100 * Math.min(1, load / FULL_BAR)}%` }} />
            </span>
            <span title="Its load, as a part of its share">{whole(100 * load)}%</span>
          </>
        )}
      </div>
      <div class="tasks">
        {shown.length === 0 && more && (
          <i class="mix" title="Its tasks, by component" style={{ background: mixOf(tasks, job) }} />
        )}
        {shown.map((task) => (
          <span
            key={task}
            class={match(task) === MATCH.whole ? 'task found exact' : isFound(task) ? 'task found' : 'task'}
            style={{ '--colour': colourOf(job.componentOf[task] ?? 0) }}
          >
            {moved.has(job.tasks[task]) && '→ '}
            {job.tasks[task]}
          </span>
        ))}
        {more}
      </div>
    </div>
  );
}

function facts({ node }: Host, prediction: Prediction | undefined): string {
  const use = prediction?.utilisation.find((entry) => entry.node === node.id);
  const known = [
    node.cores !== undefined && `${short(node.cores)} ${node.cores === 1 ? 'core' : 'cores'}`,
    node.memoryMb !== undefined && `${short(node.memoryMb / 1024)} GB`,
    use?.cpu != null && `CPU ${percent(use.cpu)}`,
    use?.link != null && `link ${percent(use.link)}`,
  ];
  return known.filter(Boolean).join(' · ');
}

export function HostBox({ host, marks }: { host: Host; marks: Marks }): VNode {
  const { job, wanted, prediction } = marks;
  const [shown, more] = useFirst(
    sort(host.workers, ({ tasks }) => (wanted ? bestMatchOf(tasks, job, wanted) : 0)),
    4,
    'workers',
  );
  const { kind, id } = prediction?.bottleneck ?? {};
  const isBottleneck =
    kind === 'task'
      ? host.workers.some(({ tasks }) => tasks.some((task) => job.tasks[task] === id))
      : id === host.node.id;
  return (
    <article class="host" aria-label={`Node ${host.node.id}`}>
      <div>
        <div class="host-name">
          <strong>{host.node.id}</strong>
          {isBottleneck && <Badge word="bottleneck" />}
          {host.gone && <Badge word="gone" />}
        </div>
        <p class="muted">{facts(host, prediction)}</p>
      </div>
      {shown.map((worker) => (
        <WorkerBox key={worker.slot} worker={worker} marks={marks} />
      ))}
      {more}
      {host.workers.length === 0 && <p class="muted">Not used</p>}
    </article>
  );
}

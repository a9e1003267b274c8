import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Switch } from '../parts/controls.tsx';
import { Card } from '../parts/layout.tsx';
import { Heatmap } from '../picture/heatmap.tsx';
import { ReachBar } from '../picture/reach.tsx';
import { MOST_RING_TASKS, Ring } from '../picture/ring.tsx';
import { drawn, type Sides } from './sides.ts';

const VIEWS = [
  ['ring', 'Links'],
  ['matrix', 'Matrix'],
] as const;

function caption(view: 'ring' | 'matrix', { job, after }: Sides, isEstimated: boolean): string {
  const { tasksPerBin } = after.matrix;
  const sentences = [
    view === 'ring'
      ? 'Tasks are grouped by node. A thicker line carries more messages.'
      : "Senders run down and receivers across, in order of rack, node and worker. A node's own traffic lies on the diagonal.",
    tasksPerBin > 1 && `A row or column is ${tasksPerBin} tasks.`,
    job.snapshots.length > 1 && `Rates are the mean of ${job.snapshots.length} snapshots.`,
    isEstimated && 'Rates are estimated from the streams.',
  ];
  return sentences.filter(Boolean).join(' ');
}

export function Traffic({ sides, isEstimated }: { sides: Sides; isEstimated: boolean }): VNode {
  const { job } = sides;
  const fitsRing = job.tasks.length <= MOST_RING_TASKS;
  const [view, setView] = useState<'ring' | 'matrix'>(fitsRing ? 'ring' : 'matrix');
  const peak = useMemo(
    () => Math.max(...drawn(sides).map(({ matrix }) => matrix.all.reduce((most, rate) => Math.max(most, rate)))),
    [sides],
  );
  const Picture = view === 'ring' ? Ring : Heatmap;
  return (
    <Card
      title="Traffic"
      about={caption(view, sides, isEstimated)}
      actions={fitsRing && <Switch label="Picture" value={view} choices={VIEWS} onChange={setView} />}
    >
      <div class="pair">
        {drawn(sides).map((side) => (
          <figure key={side.name} class="side">
            <figcaption>{side.name}</figcaption>
            <ReachBar matrix={side.matrix} />
            {side.arrangement.order.length > 0 ? (
              <Picture job={job} peak={peak} {...side} />
            ) : (
              <p class="empty">It places no task.</p>
            )}
          </figure>
        ))}
      </div>
    </Card>
  );
}

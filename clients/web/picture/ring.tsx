// A small job's tasks around a circle, grouped by node, with a line for each pair that talks.
import type { VNode } from 'preact';
import { useId, useMemo, useState } from 'preact/hooks';
import { shortened } from '../shortened.ts';
import { perSecond } from '../words.ts';
import { type Arrangement, stretchesOf } from './arrangement.ts';
import type { PictureProps } from './heatmap.tsx';
import { type Matrix, reachAt } from './matrix.ts';
import { reachColour } from './reach.tsx';

/** Past this, names no longer fit around it. */
export const MOST_RING_TASKS = 60;

const RADIUS = { lines: 132, band: 148, names: 164 };
/** In tasks. */
const GAP = { worker: 0.25, node: 0.45 };
const LETTER_WIDTH = 6.6;
const MOST_LETTERS = 20;

const point = (angle: number, radius: number): [number, number] => [
  radius * Math.sin(angle),
  -radius * Math.cos(angle),
];

/** By position, clockwise from the top; and the angle that one task takes. */
function anglesOf({ order, blocks }: Arrangement): [angles: number[], pitch: number] {
  let at = -0.5 - (GAP.worker + GAP.node) / 2;
  const steps = order.map((_, position) => {
    at += 1;
    if (blocks.worker[position] !== blocks.worker[position - 1]) at += GAP.worker;
    if (blocks.node[position] !== blocks.node[position - 1]) at += GAP.node;
    return at;
  });
  const pitch = (2 * Math.PI) / (at + 0.5 + (GAP.worker + GAP.node) / 2);
  return [steps.map((step) => step * pitch), pitch];
}

/** It runs backwards in the lower half, so that the name on it stands upright. */
function arc(from: number, to: number): string {
  const isLow = Math.cos((from + to) / 2) < 0;
  const [start, end] = (isLow ? [to, from] : [from, to]).map((angle) => point(angle, RADIUS.band));
  return `M${start}A${RADIUS.band} ${RADIUS.band} 0 ${to - from > Math.PI ? 1 : 0} ${isLow ? 0 : 1} ${end}`;
}

function curve(from: number, to: number): string {
  const apart = Math.min(to - from, 2 * Math.PI - (to - from));
  const bend = RADIUS.lines * Math.max(0, 0.8 - apart / 2.6);
  return `M${point(from, RADIUS.lines)}C${point(from, bend)} ${point(to, bend)} ${point(to, RADIUS.lines)}`;
}

/** Both directions make one line. */
function linksOf(matrix: Matrix): { from: number; to: number; rate: number; level: number }[] {
  const links = [];
  for (let from = 0; from < matrix.size; from++)
    for (let to = from + 1; to < matrix.size; to++) {
      const [there, back] = [reachAt(matrix, from * matrix.size + to), reachAt(matrix, to * matrix.size + from)];
      const level = there.findIndex((rate, index) => rate + back[index] > 0);
      if (level >= 0) links.push({ from, to, rate: there[level] + back[level], level });
    }
  return links.sort((a, b) => a.rate - b.rate);
}

function Name({ text, angle }: { text: string; angle: number }): VNode {
  const [x, y] = point(angle, RADIUS.names);
  const isLeft = angle > Math.PI;
  const turn = (angle * 180) / Math.PI + (isLeft ? 90 : -90);
  return (
    <text transform={`translate(${x} ${y}) rotate(${turn})`} text-anchor={isLeft ? 'end' : 'start'} dy="0.35em">
      {text}
    </text>
  );
}

export function Ring({ job, name, arrangement, matrix, peak }: PictureProps): VNode {
  const id = useId();
  const [chosen, setChosen] = useState<number | null>(null);
  const [angles, pitch] = anglesOf(arrangement);
  const links = useMemo(() => linksOf(matrix), [matrix]);
  const names = arrangement.order.map((task) => job.tasks[task]);
  const labels = useMemo(() => names.map((task) => shortened(task, job.tasks, MOST_LETTERS)), [arrangement]);
  const nodes = [...new Set(arrangement.blocks.node)].map((block) => arrangement.hosts[block].node.id);
  const widest = Math.min(8, 1.5 + 260 / (links.length + 10));
  const edge = RADIUS.names + 6 + LETTER_WIDTH * Math.max(...labels.map((label) => label.length));
  return (
    <svg
      class="ring"
      viewBox={`${-edge} ${-edge} ${2 * edge} ${2 * edge}`}
      role="img"
      aria-label={`Who talks to whom: ${name}`}
    >
      {links.map(({ from, to, rate, level }) => (
        <path
          key={`${from} ${to}`}
          d={curve(angles[from], angles[to])}
          stroke={reachColour(level)}
          stroke-width={0.6 + widest * Math.min(1, rate / peak) ** 0.7}
          opacity={chosen === null || chosen === from || chosen === to ? 0.78 : 0.08}
        >
          <title>{`${names[from]} ↔ ${names[to]}: ${perSecond(rate)}`}</title>
        </path>
      ))}
      {stretchesOf(arrangement.blocks.node).map(({ block, start, end }) => {
        const [from, to] = [angles[start] - pitch / 2, angles[end - 1] + pitch / 2];
        const node = arrangement.hosts[block].node.id;
        return (
          <g key={block}>
            <title>{node}</title>
            <path id={`${id}-${block}`} class="band" d={arc(from, to)} />
            <text class="host" dy="0.35em" text-anchor="middle">
              <textPath href={`#${id}-${block}`} startOffset="50%">
                {shortened(node, nodes, Math.floor(((to - from) * RADIUS.band) / LETTER_WIDTH))}
              </textPath>
            </text>
          </g>
        );
      })}
      {names.map((task, position) => {
        const [x, y] = point(angles[position], RADIUS.lines);
        return (
          <g key={task} onPointerEnter={() => setChosen(position)} onPointerLeave={() => setChosen(null)}>
            <title>{task}</title>
            <circle cx={x} cy={y} r="4" />
            <Name text={labels[position]} angle={angles[position]} />
          </g>
        );
      })}
    </svg>
  );
}

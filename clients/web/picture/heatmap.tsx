import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useWidth } from '../parts/chart.tsx';
import { shortened } from '../shortened.ts';
import { percent, perSecond } from '../words.ts';
import { type Arrangement, stretchesOf } from './arrangement.ts';
import type { Job } from './job.ts';
import { type Matrix, reachAt } from './matrix.ts';
import { REACHES } from './reach.tsx';

export interface PictureProps {
  job: Job;
  name: string;
  arrangement: Arrangement;
  matrix: Matrix;
  /** The busiest cell of all the pictures that stand side by side, so that they share a scale. */
  peak: number;
}

type Cell = readonly [row: number, column: number];

const STEPS = new Map<string, Cell>([
  ['ArrowUp', [-1, 0]],
  ['ArrowDown', [1, 0]],
  ['ArrowLeft', [0, -1]],
  ['ArrowRight', [0, 1]],
]);

/** One pixel to a cell. Strength is opacity, so the same pixels serve both themes. */
function paint(matrix: Matrix, peak: number): ImageData {
  const image = new ImageData(matrix.size, matrix.size);
  // One pair must show however little it sends, but bins are seldom empty and would wash the picture out.
  const faintest = matrix.tasksPerBin > 1 ? 0.03 : 0.16;
  for (let cell = 0; cell < matrix.all.length; cell++) {
    const rate = matrix.all[cell];
    if (rate === 0) continue;
    const reach = reachAt(matrix, cell);
    image.data.set(REACHES[reach.indexOf(Math.max(...reach))].rgb, cell * 4);
    image.data[cell * 4 + 3] = 255 * (faintest + (1 - faintest) * Math.sqrt(rate / peak));
  }
  return image;
}

function describeBin({ job, arrangement: { order, hosts, blocks }, matrix }: PictureProps, bin: number): string {
  const first = bin * matrix.tasksPerBin;
  const last = Math.min(first + matrix.tasksPerBin, order.length) - 1;
  const [from, to] = [first, last].map((position) => hosts[blocks.node[position]].node.id);
  const tasks = first === last ? job.tasks[order[first]] : `${last - first + 1} tasks`;
  return `${tasks} on ${from === to ? from : `${from} to ${to}`}`;
}

function describeCell(picture: PictureProps, [row, column]: Cell): string {
  const cell = row * picture.matrix.size + column;
  const rate = picture.matrix.all[cell];
  const parts = reachAt(picture.matrix, cell).flatMap((part, level) =>
    part > 0 ? [`${part < rate ? `${percent(part / rate)} ` : ''}${REACHES[level].name}`] : [],
  );
  const traffic = rate > 0 ? [perSecond(rate), ...parts].join(', ') : 'nothing';
  return `${describeBin(picture, row)} → ${describeBin(picture, column)}: ${traffic}`;
}

/** Past this, lines between the cells would hide the cells. */
const MOST_RULED_BINS = 64;
const LETTER_WIDTH = 7;

const rulesOf = (size: number): string =>
  Array.from({ length: size }, (_, bin) => `M${(100 * bin) / size} 0v100M0 ${(100 * bin) / size}h100`).join('');

/** A square on the diagonal for each node, and its name above if there is room. */
function Outlines({ arrangement: { hosts, blocks }, matrix, width }: PictureProps & { width: number }): VNode {
  const unit = 100 / (matrix.size * matrix.tasksPerBin);
  const nodes = stretchesOf(blocks.node).map(({ block, start, end }) => ({
    id: hosts[block].node.id,
    at: start * unit,
    side: (end - start) * unit,
  }));
  const roomy = (least: number) => nodes.filter(({ side }) => side >= least);
  const named = roomy(6).map(({ id }) => id);
  const squares = roomy(1.5).map(({ at, side }) => `M${at} ${at}h${side}v${side}h${-side}z`);
  return (
    <>
      <svg viewBox="0 0 100 100" aria-hidden="true">
        {matrix.size <= MOST_RULED_BINS && <path class="rules" d={rulesOf(matrix.size)} />}
        <path d={squares.join('')} />
      </svg>
      {roomy(6).map(({ id, at, side }) => (
        <span key={id} class="axis" style={{ left: `${at}%`, width: `${side}%` }}>
          {shortened(id, named, Math.floor((width * side) / 100 / LETTER_WIDTH))}
        </span>
      ))}
    </>
  );
}

export function Heatmap(picture: PictureProps): VNode {
  const { matrix, peak, name } = picture;
  const { size } = matrix;
  const canvas = useRef<HTMLCanvasElement>(null);
  const width = useWidth(canvas);
  const [cursor, setCursor] = useState<Cell | null>(null);
  const outlines = useMemo(() => <Outlines {...picture} width={width} />, [matrix, width]);
  useEffect(() => canvas.current?.getContext('2d')?.putImageData(paint(matrix, peak), 0, 0), [matrix, peak]);
  const inside = (bin: number) => Math.max(0, Math.min(size - 1, Math.floor(bin)));
  const point = ({ offsetX, offsetY }: PointerEvent) => {
    const scale = size / (canvas.current?.clientWidth ?? 1);
    setCursor([inside(offsetY * scale), inside(offsetX * scale)]);
  };
  function step(event: KeyboardEvent): void {
    const by = STEPS.get(event.key);
    if (!by) return;
    event.preventDefault();
    const stride = event.shiftKey ? 10 : 1;
    setCursor((at) => (at ? [inside(at[0] + by[0] * stride), inside(at[1] + by[1] * stride)] : [0, 0]));
  }
  const share = (bins: number) => `${(100 * bins) / size}%`;
  return (
    <>
      <div class="heatmap">
        <canvas
          ref={canvas}
          width={size}
          height={size}
          tabIndex={0}
          aria-label={`Traffic matrix: ${name}. The arrow keys read its cells.`}
          onPointerMove={point}
          onPointerDown={point}
          onPointerLeave={(event) => event.pointerType === 'mouse' && setCursor(null)}
          onFocus={() => setCursor((at) => at ?? [0, 0])}
          onBlur={() => setCursor(null)}
          onKeyDown={step}
        />
        {outlines}
        {cursor && <i class="cursor" style={{ top: share(cursor[0]), left: share(cursor[1]), width: share(1) }} />}
      </div>
      <p class="readout muted" aria-live="polite">
        {cursor ? describeCell(picture, cursor) : 'Point at a cell, or use the arrow keys.'}
      </p>
    </>
  );
}

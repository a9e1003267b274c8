// Storm UI's /api/v1/topology/ID, which has the sizes, its /visualization, which has the streams, or a list of both.
import { sum } from 'd3-array';
import { z } from 'zod';
import { Count, Id } from '../../schemas/primitives.ts';
import type { Component, Stream, Topology } from '../../schemas/topology.ts';
import { conform, isRecord } from '../input/document.ts';
import { defined, numeric, perhaps } from '../input/foreign.ts';
import { quote, unreadable } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { MOST_HEAP, warnOfSettings } from './settings.ts';
import { Executors, Load, reservationOf, StormGrouping, SYSTEM } from './storm.ts';

const Row = z.object({
  executors: numeric(Executors),
  executeLatency: perhaps(Load),
  requestedCpu: perhaps(Load),
  requestedMemOnHeap: perhaps(Load),
  requestedMemOffHeap: perhaps(Load),
});
const Page = z.object({
  workersTotal: perhaps(numeric(Count)),
  executorsTotal: perhaps(numeric(Count)),
  configuration: perhaps(z.record(z.string(), z.unknown())),
  schedulerDisplayResource: perhaps(z.boolean()),
  spouts: perhaps(z.array(Row.extend({ spoutId: Id }))),
  bolts: perhaps(z.array(Row.extend({ boltId: Id }))),
});
const Drawing = z.array(
  z.object({
    ':component': Id,
    ':stats': z.array(z.object({ ':host': z.string(), ':port': numeric(z.number()) })),
    ':inputs': z.array(z.object({ ':component': Id, ':grouping': StormGrouping })),
  }),
);

function fromPage({ workersTotal, schedulerDisplayResource, spouts = [], bolts = [] }: z.infer<typeof Page>): Topology {
  const rows = [
    ...spouts.map((row) => ({ ...row, id: row.spoutId })),
    ...bolts.map((row) => ({ ...row, id: row.boltId })),
  ];
  const components = rows.map(({ id, executors, executeLatency, ...row }): Component => {
    const reserved = { points: row.requestedCpu, onHeapMb: row.requestedMemOnHeap, offHeapMb: row.requestedMemOffHeap };
    // Other schedulers than the resource-aware one report defaults here that nothing enforces.
    const reservation = schedulerDisplayResource ? reservationOf(reserved) : {};
    return defined({ id, parallelism: executors, ...reservation, serviceMs: executeLatency || undefined });
  });
  return defined({ workers: workersTotal || undefined, components });
}

function fromDrawing(vertices: z.infer<typeof Drawing>): Topology {
  const workers = new Set(
    vertices.flatMap((vertex) => vertex[':stats'].map((each) => `${each[':host']}:${each[':port']}`)),
  );
  return defined({
    workers: workers.size || undefined,
    components: vertices.map((vertex) => ({ id: vertex[':component'], parallelism: vertex[':stats'].length })),
    streams: vertices.flatMap(({ ':component': to, ':inputs': inputs }) =>
      inputs.map((input): Stream => ({ from: input[':component'], to, grouping: input[':grouping'] })),
    ),
  });
}

const isVertex = (value: unknown): value is Record<string, unknown> => isRecord(value) && ':inputs' in value;

interface Parts {
  page?: z.infer<typeof Page>;
  drawing?: Topology;
}

function partsOf({ document }: Source): Parts {
  const { value } = document;
  const parts: Parts = {};
  for (const [at, part] of (Array.isArray(value) ? value : [value]).entries()) {
    const path = Array.isArray(value) ? [at] : [];
    const named = isRecord(part) ? Object.entries(part) : [];
    const vertices = named.flatMap(([id, vertex]) => (isVertex(vertex) ? [{ ...vertex, ':component': id }] : []));
    const kind = vertices.length > 0 ? 'drawing' : 'page';
    if (parts[kind]) throw unreadable('The file holds several topologies. Keep one page and its visualization.');
    if (kind === 'drawing') parts.drawing = fromDrawing(conform(Drawing, document, vertices, path));
    else parts.page = conform(Page, document, part, path);
  }
  return parts;
}

/** The UI hides Storm's own components, such as `__acker`, but counts their executors and draws the streams from them. */
function warnOfHidden(source: Source, { page, drawing }: Parts, components: readonly Component[]): void {
  const listed = sum(components, ({ parallelism }) => parallelism);
  const total = page?.executorsTotal ?? listed;
  const ids = new Set([SYSTEM, ...components.map(({ id }) => id)]);
  if (total <= listed && (drawing?.streams ?? []).every(({ from }) => ids.has(from))) return;
  source.warn(
    'hidden-executors',
    `The file lists ${listed}${total > listed ? ` of ${total}` : ''} executors. Storm UI hides Storm's own, such as ` +
      'ackers, so the plan leaves them out. Save the page again with ?sys=true.',
  );
}

export function readStormUi(source: Source): Topology {
  const parts = partsOf(source);
  const { drawing } = parts;
  const page = parts.page && fromPage(parts.page);
  const components = (page ?? drawing)?.components.filter(({ id }) => id !== SYSTEM) ?? [];
  if (components.length === 0) throw unreadable('The file has no spout or bolt. Save /api/v1/topology/ID of Storm UI.');
  if (!drawing)
    source.warn(
      'no-streams',
      "Storm UI's topology page has no streams. Give traffic too, or add the page's /visualization to the file.",
    );
  warnOfHidden(source, parts, components);
  warnOfSettings(source, parts.page?.configuration ?? {}, parts.page?.schedulerDisplayResource ? [MOST_HEAP] : []);
  const ids = new Set(components.map(({ id }) => id));
  const stray = drawing?.components.find(({ id }) => !ids.has(id) && !id.startsWith('__'));
  if (stray)
    throw unreadable(`The visualization has ${quote(stray.id)}, and the page does not. Save both of one topology.`);
  const streams = drawing?.streams?.filter(({ from, to }) => ids.has(from) && ids.has(to));
  return defined({ workers: page?.workers ?? drawing?.workers, components, streams });
}

import { TrafficFileOptions } from '../../schemas/files.ts';
import { Labels, NewSnapshot, SnapshotItem, StoredSnapshot } from '../../schemas/resource.ts';
import { defineRoute } from '../dispatch/route.ts';
import { SNAPSHOT } from './examples.ts';
import { ANY_FILE_TYPES, createdFromFile, FileAnswer, TABLE_TYPES } from './files.ts';
import { type ResourceType, storedRoutes } from './stored.ts';

export const snapshotType: ResourceType = {
  kind: 'snapshot',
  plural: 'snapshots',
  item: SnapshotItem,
  whole: StoredSnapshot,
  isInput: true,
};

const create = defineRoute({
  id: 'createSnapshot',
  method: 'post',
  path: '/v1/snapshots',
  scope: 'report',
  tag: 'Snapshots',
  summary: 'Store a snapshot of traffic',
  description:
    'A run may then give its id as `traffic`. It never changes. ' +
    'The body may also be a table, YAML, or a Prometheus, Jaeger, METIS or Matrix Market file.',
  query: TrafficFileOptions.extend(Labels.shape),
  body: {
    schema: NewSnapshot,
    example: SNAPSHOT,
    otherTypes: [...TABLE_TYPES, 'application/openmetrics-text', ...ANY_FILE_TYPES],
  },
  answers: { 201: { description: 'It is stored.', schema: SnapshotItem.extend(FileAnswer.shape) } },
  async handle(call) {
    const { body, mediaType, query } = call;
    return createdFromFile(call, snapshotType, await call.compute('readSnapshot', { body, mediaType, query }));
  },
});

export const snapshotRoutes = [create, ...storedRoutes(snapshotType)];

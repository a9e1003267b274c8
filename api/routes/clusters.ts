import { ClusterFileOptions } from '../../schemas/files.ts';
import { ClusterItem, Labels, NewCluster, StoredCluster } from '../../schemas/resource.ts';
import { defineRoute } from '../dispatch/route.ts';
import { CLUSTER } from './examples.ts';
import { ANY_FILE_TYPES, createdFromFile, FileAnswer, TABLE_TYPES } from './files.ts';
import { type ResourceType, storedRoutes } from './stored.ts';

const type: ResourceType = {
  kind: 'cluster',
  plural: 'clusters',
  item: ClusterItem,
  whole: StoredCluster,
  isInput: true,
};

const create = defineRoute({
  id: 'createCluster',
  method: 'post',
  path: '/v1/clusters',
  scope: 'write',
  tag: 'Clusters',
  summary: 'Store a cluster',
  description:
    'A run may then give its id as `cluster`. It never changes. ' +
    "The body may also be a table of nodes, YAML, or Storm UI's supervisor summary.",
  query: ClusterFileOptions.extend(Labels.shape),
  body: { schema: NewCluster, example: CLUSTER, otherTypes: [...TABLE_TYPES, ...ANY_FILE_TYPES] },
  answers: { 201: { description: 'It is stored.', schema: ClusterItem.extend(FileAnswer.shape) } },
  async handle(call) {
    const { body, mediaType, query } = call;
    return createdFromFile(call, type, await call.compute('readCluster', { body, mediaType, query }));
  },
});

export const clusterRoutes = [create, ...storedRoutes(type)];

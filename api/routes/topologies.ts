import { TopologyFileOptions } from '../../schemas/files.ts';
import { Labels, NewTopology, StoredTopology, TopologyItem } from '../../schemas/resource.ts';
import { defineRoute } from '../dispatch/route.ts';
import { TOPOLOGY } from './examples.ts';
import { ANY_FILE_TYPES, createdFromFile, FileAnswer } from './files.ts';
import { type ResourceType, storedRoutes } from './stored.ts';

const type: ResourceType = {
  kind: 'topology',
  plural: 'topologies',
  item: TopologyItem,
  whole: StoredTopology,
  isInput: true,
};

const create = defineRoute({
  id: 'createTopology',
  method: 'post',
  path: '/v1/topologies',
  scope: 'write',
  tag: 'Topologies',
  summary: 'Store a topology',
  description:
    'A run may then give its id as `topology`. It never changes. ' +
    "The body may also be YAML, Storm Flux, or Storm UI's JSON.",
  query: TopologyFileOptions.extend(Labels.shape),
  body: { schema: NewTopology, example: TOPOLOGY, otherTypes: ANY_FILE_TYPES },
  answers: { 201: { description: 'It is stored.', schema: TopologyItem.extend(FileAnswer.shape) } },
  async handle(call) {
    const { body, mediaType, query } = call;
    return createdFromFile(call, type, await call.compute('readTopology', { body, mediaType, query }));
  },
});

export const topologyRoutes = [create, ...storedRoutes(type)];

import { z } from 'zod';
import { Cluster } from './cluster.ts';
import { PageQuery } from './page.ts';
import { Id } from './primitives.ts';
import { Topology } from './topology.ts';
import { Snapshot } from './traffic.ts';

export const Timestamp = z.iso.datetime();

export const WriteTime = z.iso
  .datetime({ offset: true })
  .optional()
  .describe("When it happened. Default: now. A job's decisions depend on these times alone.");

/** The names that a sender may give to whatever it stores. */
export const Labels = z.strictObject({
  name: Id.optional().describe('A name for people. It need not be unique.'),
  job: Id.optional().describe('A stable name that groups everything about one job.'),
});
export type Labels = z.infer<typeof Labels>;

/** What every stored thing has. */
export const Stored = z.object({
  id: z.string(),
  name: z.string().nullable(),
  job: z.string().nullable(),
  createdAt: Timestamp,
  createdBy: z.string().nullable().describe('The id of the API key that made it.'),
});
export type Stored = z.infer<typeof Stored>;

export const Search = Id.optional().describe(
  'Only those with this text in their name or job. The letters A to Z match in either case.',
);

export const ListQuery = PageQuery.extend({
  search: Search,
  name: Id.optional().describe('Only those with this name.'),
  job: Id.optional().describe('Only those of this job.'),
  since: z.iso.datetime({ offset: true }).optional().describe('Only those made at or after this time.'),
  before: z.iso.datetime({ offset: true }).optional().describe('Only those made before this time.'),
});
export type ListQuery = z.infer<typeof ListQuery>;

export const NewCluster = Cluster.extend(Labels.shape).meta({ id: 'NewCluster' });
export const ClusterItem = Stored.extend({
  summary: z.object({ nodes: z.int(), racks: z.int(), slots: z.int() }),
}).meta({ id: 'ClusterItem' });
export type ClusterItem = z.infer<typeof ClusterItem>;
export const StoredCluster = ClusterItem.extend(Cluster.shape).meta({ id: 'StoredCluster' });

export const NewTopology = Topology.extend(Labels.shape).meta({ id: 'NewTopology' });
export const TopologyItem = Stored.extend({
  summary: z.object({ components: z.int(), tasks: z.int(), streams: z.int() }),
}).meta({ id: 'TopologyItem' });
export type TopologyItem = z.infer<typeof TopologyItem>;
export const StoredTopology = TopologyItem.extend(Topology.shape).meta({ id: 'StoredTopology' });

export const NewSnapshot = Snapshot.extend(Labels.shape).meta({ id: 'NewSnapshot' });
export const SnapshotItem = Stored.extend({
  summary: z.object({ flows: z.int(), rate: z.number().describe('Messages a second, over all flows.') }),
}).meta({ id: 'SnapshotItem' });
export type SnapshotItem = z.infer<typeof SnapshotItem>;
export const StoredSnapshot = SnapshotItem.extend(Snapshot.shape).meta({ id: 'StoredSnapshot' });

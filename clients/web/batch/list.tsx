import { group, sum } from 'd3-array';
import type { VNode } from 'preact';
import type { JobItem } from '../../../schemas/job.ts';
import type { Client, Schemas } from '../../typescript/index.ts';
import { planBatch } from '../compose/submit.ts';
import { StoredList } from '../lists.tsx';
import { Button } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Card } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { linkTo, type Query } from '../routes.ts';
import { whole } from '../words.ts';
import { useAction, useLoad } from '../work.ts';

type SharedCluster = [name: string, jobs: JobItem[]];

async function loadClusters(client: Client, signal: AbortSignal): Promise<SharedCluster[]> {
  const jobs: JobItem[] = [];
  for await (const job of client.each('listJobs', { query: { limit: 200 }, signal })) jobs.unshift(job);
  return [...group(jobs, (job) => job.clusterName ?? '')].filter(([name]) => name !== '');
}

function RegisteredClusters(): VNode | null {
  const { value: clusters = [] } = useLoad(loadClusters, []);
  const sending = useAction();
  const review = (name: string) =>
    sending.start((client, signal) => planBatch({ name, clusterName: name }, client, signal));
  const columns: Column<SharedCluster>[] = [
    ['Cluster', ([name]) => <a href={linkTo('jobs', '', { cluster: name })}>{name}</a>],
    ['Jobs', ([, jobs]) => whole(jobs.length), 'number'],
    ['Workers', ([, jobs]) => whole(sum(jobs, ({ workers }) => workers)), 'number'],
    [
      '',
      ([name]) => (
        <Button label={`Review ${name}`} onClick={() => review(name)}>
          {sending.busy ? 'Working…' : 'Review it now'}
        </Button>
      ),
      'number',
    ],
  ];
  if (clusters.length === 0) return null;
  return (
    <Card title="Clusters of registered jobs" about="A review takes each job as it runs now, and changes none.">
      <Table noun="clusters" rows={clusters} columns={columns} />
      <Failure error={sending.error} />
    </Card>
  );
}

export const BatchList = ({ query }: { query: Query }): VNode => (
  <StoredList<Schemas['BatchItem']>
    section="batches"
    title="Shared clusters"
    about="A review plans many jobs beside each other, as one batch: who would gain, and which nodes could go."
    noun="reviews"
    hasJob={false}
    query={query}
    list={(client, wanted, signal) => client.listBatches({ query: wanted, signal })}
    columns={[
      ['Jobs planned', ({ summary }) => whole(summary.succeeded), 'number'],
      ['Without a plan', ({ summary }) => whole(summary.failed), 'number'],
    ]}
  >
    <RegisteredClusters />
  </StoredList>
);

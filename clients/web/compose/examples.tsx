import type { VNode } from 'preact';
import sharedCluster from '../../../examples/batches/shared-cluster.yaml';
import constraints from '../../../examples/constraints.json' with { type: 'json' };
import flows from '../../../examples/files/flows.csv';
import nodes from '../../../examples/files/nodes.csv';
import replanning from '../../../examples/replanning.json' with { type: 'json' };
import rollingCount from '../../../examples/rolling-count.json' with { type: 'json' };
import threeJobs from '../../../examples/timetables/three-jobs.json' with { type: 'json' };
import wordCount from '../../../examples/word-count.json' with { type: 'json' };
import { Card } from '../parts/layout.tsx';
import { jsonFile } from '../parts/save.ts';
import type { DraftStore } from './store.ts';

const json = (name: string, body: object): File[] => [jsonFile(name, body)];

const EXAMPLES: readonly (readonly [name: string, about: string, files: File[]])[] = [
  [
    'Web shop',
    'Services on four nodes, from two CSV files',
    [new File([flows], 'flows.csv'), new File([nodes], 'nodes.csv')],
  ],
  ['Word count', 'A stream job with skewed keys', json('word-count', wordCount)],
  ['Rolling count', 'Four workers on two nodes', json('rolling-count', rollingCount)],
  ['Constraints', 'Racks, GPUs, a pin and a drain', json('constraints', constraints)],
  ['Replanning', 'A running job, and a budget of three moves', json('replanning', replanning)],
  [
    'Shared cluster',
    'Five jobs on six nodes, most of which can go',
    [new File([sharedCluster], 'shared-cluster.yaml')],
  ],
  ['Three jobs', 'A timetable for shared workers', json('three-jobs', threeJobs)],
];

export function Examples({ drafts }: { drafts: DraftStore }): VNode {
  return (
    <Card title="Or start from an example">
      <div class="examples">
        {EXAMPLES.map(([name, about, files]) => (
          <button key={name} type="button" onClick={() => drafts.replace(files, name)}>
            {name} <span class="muted">{about}</span>
          </button>
        ))}
      </div>
    </Card>
  );
}

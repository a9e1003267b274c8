import type { VNode } from 'preact';
import type { RunStatus } from '../../../schemas/run.ts';
import type { Client } from '../../typescript/index.ts';
import { percent } from '../words.ts';
import { type Loaded, useAction, useLoad } from '../work.ts';
import { Button } from './controls.tsx';
import { Failure } from './failure.tsx';

interface Queued {
  status: RunStatus;
  progress: number;
}

export const isGoing = ({ status }: Queued): boolean => status === 'queued' || status === 'running';

type Get<Work> = (args: { id: string; query: { wait: number }; signal: AbortSignal }) => Promise<Work>;

/** Follows queued work to its end. Unlike the client's `waitForRun`, it shows it at once, and a failure is an answer. */
export const useFollowed = <Work extends Queued>(id: string, get: (client: Client) => Get<Work>): Loaded<Work> =>
  useLoad(
    (client, signal, last) => get(client)({ id, query: { wait: last ? 1 : 0 }, signal }),
    [id],
    (work) => (isGoing(work) ? 50 : null),
  );

export function Progress({ work, cancel }: { work: Queued; cancel(client: Client): Promise<unknown> }): VNode {
  const cancelling = useAction();
  return (
    <div class="card progress">
      <p role="status">{work.status === 'queued' ? 'Waiting its turn' : `Planning: ${percent(work.progress)}`}</p>
      <progress aria-label="Progress" value={work.progress} />
      <Button onClick={() => cancelling.start(async (client) => void (await cancel(client)))}>Cancel</Button>
      <Failure error={cancelling.error} />
    </div>
  );
}

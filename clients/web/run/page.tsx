import { sort } from 'd3-array';
import type { VNode } from 'preact';
import type { Plan } from '../../../schemas/plan.ts';
import type { Run } from '../../../schemas/run.ts';
import { ProblemError } from '../../typescript/index.ts';
import type { DraftStore } from '../compose/store.ts';
import { Failure, Pending, Warnings } from '../parts/failure.tsx';
import { Badge, Heading, Waiting } from '../parts/layout.tsx';
import { isGoing, Progress, useFollowed } from '../parts/progress.tsx';
import { linkTo } from '../routes.ts';
import { counted, moment } from '../words.ts';
import { useLoad } from '../work.ts';
import { RunActions } from './actions.tsx';
import { ClusterMap } from './cluster-map.tsx';
import { Headline } from './headline.tsx';
import { Limits } from './limits.tsx';
import { Moves, Unplaced } from './moves.tsx';
import { PredictionCard } from './prediction.tsx';
import { ReasonsCard } from './reasons.tsx';
import { loadSides, mayTellOfSlip } from './sides.ts';
import { Traffic } from './traffic.tsx';

function Unplanned({ run }: { run: Run }): VNode {
  return (
    <>
      {run.error ? <Failure error={new ProblemError(run.error)} /> : <p class="notice">This run was cancelled.</p>}
      <p>
        <a href={linkTo('')}>Back to the inputs</a>
      </p>
    </>
  );
}

function Planned({ id, plan }: { id: string; plan: Plan }): VNode {
  const { value: sides, error, retry } = useLoad((client, signal) => loadSides(client, id, plan, signal), [id]);
  if (!sides && !error) return <Waiting>Drawing the plan…</Waiting>;
  return (
    <>
      <Failure error={error} retry={retry} />
      {sides && <Headline plan={plan} sides={sides} />}
      <Warnings warnings={sort(plan.warnings, (warning) => !mayTellOfSlip(warning))} />
      <Unplaced plan={plan} />
      {sides && <Traffic sides={sides} isEstimated={plan.estimatedFlows !== undefined} />}
      {sides && <ClusterMap sides={sides} plan={plan} />}
      <Moves plan={plan} />
      {sides && <Limits request={sides.request} plan={plan} />}
      <PredictionCard plan={plan} />
      <ReasonsCard reasons={plan.reasons} />
    </>
  );
}

function about({ summary, scheduler, createdAt, status }: Run): VNode {
  const size = summary
    ? `${counted(summary.tasks, 'task')} in ${counted(summary.workers, 'worker')} on ${counted(summary.nodes, 'node')} · `
    : '';
  return (
    <>
      <Badge word={status} /> {size}
      {scheduler} · {moment(createdAt)}
    </>
  );
}

export function RunPage({ id, drafts }: { id: string; drafts: DraftStore }): VNode {
  const { value: run, ...loading } = useFollowed(id, (client) => client.getRun);
  if (!run) return <Pending {...loading} />;
  return (
    <>
      <Heading
        title={run.name ?? run.job ?? run.id}
        about={about(run)}
        actions={<RunActions run={run} drafts={drafts} />}
      />
      <Failure {...loading} />
      {run.plan ? (
        <Planned id={id} plan={run.plan} />
      ) : isGoing(run) ? (
        <Progress work={run} cancel={(client) => client.cancelRun({ id })} />
      ) : (
        <Unplanned run={run} />
      )}
    </>
  );
}

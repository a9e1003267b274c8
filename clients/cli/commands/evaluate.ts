import type { Client, RunRequest, Schemas } from '../../typescript/index.ts';
import { baselineOfEvaluation } from '../baseline.ts';
import { type Host, withBerth } from '../connection.ts';
import { CommandError, EXIT } from '../failure.ts';
import { readPlacement } from '../inputs.ts';
import { sendJob } from '../job.ts';
import { counted } from '../numbers.ts';
import { sections } from '../output.ts';
import { deliver, destinationOf, inlined } from '../plan-output.ts';
import { withProgress } from '../progress.ts';
import { styled } from '../text.ts';
import { planView } from '../views/plan.ts';
import type { JobFlags, PlanOutputFlags } from './job-flags.ts';

type Flags = JobFlags & PlanOutputFlags & { assignments?: string };

async function withAssignments(request: RunRequest, flags: Flags, berth: Client): Promise<Schemas['NewEvaluation']> {
  if (flags.assignments)
    return { ...request, assignments: await readPlacement(flags.assignments, berth, flags.encoding) };
  if ('assignments' in request) return request as Schemas['NewEvaluation'];
  throw new CommandError('Name the placement to measure with --assignments: a CSV of task,node,slot, a plan or a run.');
}

export async function evaluate(host: Host, files: string[], flags: Flags): Promise<void> {
  const destination = destinationOf(flags);
  const { violations } = await withBerth(host, flags, async ({ berth }) => {
    const { body, plan } = await sendJob(files, flags, berth, async (request) => {
      const body = await withAssignments(request, flags, berth);
      return { body, plan: await withProgress('Measuring', () => berth.evaluatePlacement({ body })) };
    });
    async function view() {
      const baseline = await baselineOfEvaluation(berth, body, plan);
      const validity = plan.valid ? [styled('green', 'It keeps every hard limit.')] : [];
      return sections(planView(plan, { name: 'yours', baseline, all: flags.all }), validity);
    }
    await deliver({ answer: plan, plan, request: () => inlined(berth, body), view }, destination);
    return plan;
  });
  if (violations.length === 0) return;
  const broken = violations.map(({ detail }) => detail);
  throw new CommandError([`The placement breaks ${counted(broken.length, 'hard limit')}.`, ...broken], EXIT.pastLimits);
}

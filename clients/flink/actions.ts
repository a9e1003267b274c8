// What `berth flink observe`, `advise` and `plan` do.
import { type Host, urlOf, withBerth } from '../cli/connection.ts';
import { CommandError } from '../cli/failure.ts';
import { writeOutput } from '../cli/files.ts';
import { note, paragraph, print, printJson, sections } from '../cli/output.ts';
import { withProgress } from '../cli/progress.ts';
import { styled } from '../cli/text.ts';
import { adviceView } from '../cli/views/advice.ts';
import { mostRows, planView } from '../cli/views/plan.ts';
import type { Client } from '../typescript/index.ts';
import { adviceRequest, rescale } from './advice.ts';
import type { AdviseFlags, ObserveFlags, PlanFlags, WatchFlags } from './command.ts';
import { connect } from './connect.ts';
import { labelOf, type Observation, observe } from './observe/observation.ts';
import { estimatesView, observationView, slotsView } from './observe/view.ts';
import { ADVICE_ONLY, closestSettings } from './settings.ts';

const watch = (job: string | undefined, flags: WatchFlags): Promise<Observation> =>
  withProgress(`Observing for ${flags.seconds} s`, () => observe(connect(flags), job, flags.seconds));

async function store(berth: Client, observation: Observation): Promise<Record<string, string>> {
  const { cluster, topology, traffic } = observation.request;
  const label = labelOf(observation);
  return {
    cluster: (await berth.createCluster({ body: { ...cluster, ...label } })).id,
    topology: (await berth.createTopology({ body: { ...topology, ...label } })).id,
    snapshot: (await berth.createSnapshot({ body: { ...traffic, ...label } })).id,
  };
}

export async function observeAction(host: Host, job: string | undefined, flags: ObserveFlags): Promise<void> {
  if (flags.store && urlOf(flags) === undefined && flags.db === undefined)
    throw new CommandError('--store needs somewhere to keep things. Give --url or --db.');
  const observation = await watch(job, flags);
  if (flags.output) await writeOutput(flags.output, `${JSON.stringify(observation.request, null, 2)}\n`);
  const stored = flags.store ? await withBerth(host, flags, ({ berth }) => store(berth, observation)) : undefined;
  if (flags.json) return printJson({ ...observation, stored });
  const ids = Object.entries(stored ?? {}).map(([kind, id]) => `Stored the ${kind} as ${id}.`);
  print(sections(observationView(observation, mostRows(flags.all)), ids));
}

export async function adviseAction(host: Host, job: string | undefined, flags: AdviseFlags): Promise<void> {
  const { targetRate, utilisation, catchUpSeconds, restartSeconds, scaleDown } = flags;
  const observation = await watch(job, flags);
  const sizing = { utilisation, catchUpSeconds, restartSeconds, scaleDown };
  const body = { ...adviceRequest(observation.vertices), ...labelOf(observation), targetRate, sizing };
  const advice = await withBerth(host, flags, ({ berth }) => berth.createAdvice({ body }));
  if (flags.json) printJson(advice);
  else print(adviceView(advice, flags));
  if (advice.verdict.action !== 'apply') return note(['Nothing was changed.']);
  if (!flags.apply) return note(['Nothing was changed. --apply rescales the job, which restarts it.']);
  await withProgress('Rescaling', () => rescale(connect(flags), observation, advice, flags.wait));
  note([styled('green', 'The job is running at the advised parallelism.')]);
}

export async function planAction(host: Host, job: string | undefined, flags: PlanFlags): Promise<void> {
  const observation = await watch(job, flags);
  const { request, slots, estimates } = observation;
  const options = { ...request.options, placement: flags.placement, objective: flags.objective };
  const body = { ...request, ...labelOf(observation), options };
  const run = await withBerth(host, flags, ({ berth }) => berth.plan(body));
  const settings = closestSettings(request, run.plan.assignments, await connect(flags).version());
  if (flags.json) return printJson({ run, slots, estimates, note: ADVICE_ONLY, settings });
  print(
    sections(
      slotsView(observation, mostRows(flags.all)),
      estimatesView(observation),
      planView(run.plan, { all: flags.all }),
      paragraph(ADVICE_ONLY),
      [
        styled(
          'bold',
          `The settings that come closest${run.plan.verdict?.action === 'keep' ? ' (none is needed now)' : ''}`,
        ),
        ...settings.flatMap(({ setting, detail }) => [styled('cyan', setting), ...paragraph(detail, '  ')]),
      ],
    ),
  );
}

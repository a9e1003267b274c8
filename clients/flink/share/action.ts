// What `berth flink share` does.
import { readFile } from 'node:fs/promises';
import { type Host, withBerth } from '../../cli/connection.ts';
import { CommandError, EXIT } from '../../cli/failure.ts';
import { readInput, STDIN } from '../../cli/files.ts';
import { interruptibly } from '../../cli/interrupt.ts';
import { counted } from '../../cli/numbers.ts';
import { note, print, printJson, warningLines } from '../../cli/output.ts';
import { timetableView } from '../../cli/views/timetable.ts';
import type { Client, Schemas } from '../../typescript/index.ts';
import type { ShareFlags } from '../command.ts';
import type { Configuration } from '../configuration.ts';
import { connect } from '../connect.ts';
import type { Flink } from '../flink.ts';
import { type History, Journal, type JournalHeader, readJournal } from './journal.ts';
import { isOver, type Progress, replay } from './progress.ts';
import { Reconciler, secondsSince } from './reconciler.ts';
import { recoveryWarnings } from './recovery.ts';
import { requestAt } from './replan.ts';
import { predictedBy, reportOf } from './report.ts';
import { reportView, stepLine } from './view.ts';
import { fingerprintOf, readWorkload, type Workload } from './workload.ts';

interface ShareContext {
  readonly workload: Workload;
  readonly flink: Flink;
  readonly berth: Client;
  readonly flags: ShareFlags;
}

const jarsOf = ({ jobs }: Workload): Set<string> => new Set(jobs.map(({ jar }) => jar));

/** Where Flink starts TaskManagers on demand, few or none are running, so the default is what the widest job needs. */
async function slotsToShare({ workload, flink }: ShareContext, configuration: Configuration): Promise<number> {
  const { free, obtainable } = await flink.slots(configuration);
  const widest = Math.max(...workload.jobs.map(({ slots = 1 }) => slots));
  const slots = workload.slots ?? (configuration.startsTaskManagers ? Math.max(free, widest) : free);
  if (slots === 0 || slots > obtainable) {
    const has = configuration.startsTaskManagers
      ? `Flink's \`slotmanager.number-of-slots.max\` leaves ${counted(obtainable, 'slot')}`
      : `Flink has ${counted(free, 'free slot')}`;
    throw new CommandError(`${has}, and this needs ${slots || 'some'}.`, EXIT.pastLimits);
  }
  if (slots > free) {
    const detail =
      `Sharing ${counted(slots, 'slot')} (the file's \`slots\` sets how many), of which Flink has yet to start ` +
      `${slots - free}. Jobs wait or run narrower until it gets their TaskManagers: allow for that in \`startSeconds\`.`;
    note(warningLines([{ detail }]));
  }
  return slots;
}

async function firstTimetable(context: ShareContext): Promise<[Schemas['StoredTimetable'], number]> {
  const { workload, flink, berth } = context;
  const configuration = await flink.configuration();
  const slots = await slotsToShare(context, configuration);
  note(warningLines(recoveryWarnings(workload, configuration).map((detail) => ({ detail }))));
  return [await berth.createTimetable({ body: requestAt(workload, slots, replay(workload.jobs, []), 0) }), slots];
}

function progressIn({ header, steps }: History, workload: Workload): Progress[] {
  if (header.fingerprint === fingerprintOf(workload)) return replay(workload.jobs, steps);
  throw new CommandError(
    'The journal belongs to other jobs: an `id`, `entryClass`, `args` or `savepoint` differs. ' +
      'Put the file back as it was, or begin anew with another --journal.',
  );
}

function showReport(header: JournalHeader, all: readonly Progress[], { json }: ShareFlags): void {
  const report = reportOf(header, all, secondsSince(header));
  if (json) printJson(report);
  else print(reportView(report));
}

async function preview(context: ShareContext): Promise<void> {
  const [timetable] = await firstTimetable(context);
  if (context.flags.json) printJson(timetable);
  else print(timetableView(timetable, context.flags));
  note(['Nothing was changed. --apply carries this out.']);
}

async function begin(context: ShareContext, journal: Journal): Promise<History> {
  const [timetable, slots] = await firstTimetable(context);
  note(warningLines(timetable.warnings));
  for (const jar of jarsOf(context.workload)) await context.flink.upload(await readFile(jar));
  const header: JournalHeader = {
    journal: 1,
    beganAt: new Date().toISOString(),
    fingerprint: fingerprintOf(context.workload),
    slots,
    predicted: predictedBy(timetable),
  };
  journal.append(header);
  return { header, steps: [] };
}

async function carryOut(context: ShareContext, journal: Journal): Promise<void> {
  const history = journal.history ?? (await begin(context, journal));
  const { header, steps } = history;
  const all = progressIn(history, context.workload);
  if (all.every(isOver)) note(['This share is over. To run the jobs again, give another --journal.']);
  else if (journal.history) note([`Taking up the journal after ${counted(steps.length, 'step')}.`]);
  const reconciler = new Reconciler({
    ...{ ...context, header, all, journal },
    onStep: (step) => note([stepLine(step)]),
    onWarning: (detail) => note(warningLines([{ detail }])),
  });
  await interruptibly((signal) => reconciler.run(signal));
  showReport(header, all, context.flags);
  if (!all.every(isOver))
    throw new CommandError(
      'Interrupted. Running jobs run on, and the same command takes the share up again.',
      EXIT.interrupted,
    );
  const failed = all.filter(({ status }) => status === 'failed').length;
  if (failed > 0) throw new CommandError(`${counted(failed, 'job')} failed.`, EXIT.failed);
}

export async function shareAction(host: Host, file: string, flags: ShareFlags): Promise<void> {
  if (file === STDIN && !flags.journal) throw new CommandError('With jobs from standard input, give --journal.');
  const read = await readWorkload(file);
  const workload = { ...read, policy: flags.policy ?? read.policy };
  const path = flags.journal ?? `${file}.journal`;
  const history = flags.apply ? undefined : readJournal(path);
  if (history) {
    showReport(history.header, progressIn(history, workload), flags);
    return note([`That is as far as ${path} goes. Nothing was changed.`]);
  }
  const flink = connect(flags);
  // A jar that cannot be read should show now, and not when another job has been stopped for it.
  for (const jar of jarsOf(workload)) await readInput(jar);
  await withBerth(host, flags, async ({ berth }) => {
    if (!flags.apply) return preview({ workload, flink, berth, flags });
    const journal = new Journal(path);
    await carryOut({ workload, flink, berth, flags }, journal).finally(() => journal.close());
  });
}

import type { Schemas } from '../../typescript/index.ts';
import { type Host, withBerth } from '../connection.ts';
import { CommandError, EXIT } from '../failure.ts';
import { given } from '../flags.ts';
import { sendJob } from '../job.ts';
import { print, printJson } from '../output.ts';
import { withProgress } from '../progress.ts';
import { comparisonView } from '../views/comparison.ts';
import type { JobFlags, ViewFlags } from './job-flags.ts';

type Flags = JobFlags & ViewFlags & Pick<Schemas['NewComparison'], 'schedulers'>;

export async function compare(host: Host, files: string[], flags: Flags): Promise<void> {
  const comparison = await withBerth(host, flags, ({ berth }) =>
    // The request of a run will do, though it names a scheduler of its own.
    sendJob(files, flags, berth, ({ scheduler: _, ...job }) => {
      const body = { ...job, ...given({ schedulers: flags.schedulers }) };
      return withProgress('Comparing', () => berth.createComparison({ body }));
    }),
  );
  if (flags.json) printJson(comparison);
  else print(comparisonView(comparison));
  if (!comparison.rows.some(({ scheduler, status }) => scheduler !== 'current' && status === 'succeeded'))
    throw new CommandError('No scheduler gave a plan.', EXIT.pastLimits);
}

// Asks another question of a batch's jobs.
import type { BatchRequest } from '../../../schemas/batch.ts';
import type { WhatIf } from '../../../schemas/batch-report.ts';
import type { Options } from '../../../schemas/options.ts';

export const AIMS = {
  own: ['As each job asks', {}],
  pack: ['Fewest nodes', { placement: 'pack' }],
  price: ['Lowest price', { goal: 'price' }],
} as const satisfies Record<string, readonly [string, Options]>;

export interface Question {
  whatIf: WhatIf;
  aim: keyof typeof AIMS;
}

export function asking(request: BatchRequest, { whatIf, aim }: Question): BatchRequest {
  const { load = 1, lose } = whatIf;
  const supposes = load !== 1 || Boolean(lose?.racks?.length || lose?.nodes?.length);
  // The batch's own options are only defaults, so the aim goes to each job.
  const jobs = request.jobs?.map((job) => ({ ...job, options: { ...job.options, ...AIMS[aim][1] } }));
  return { ...request, jobs, whatIf: supposes ? whatIf : undefined };
}

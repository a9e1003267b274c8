// Asks another question of a batch's jobs.
import type { BatchRequest } from '../../../schemas/batch.ts';
import type { WhatIf } from '../../../schemas/batch-report.ts';
import { LIMITS } from '../../../schemas/limits.ts';
import type { Options } from '../../../schemas/options.ts';
import { listed, times } from '../words.ts';

export const AIMS = {
  own: ['As in this review', {}],
  // Prices would decide if any job kept that goal.
  pack: ['Fewest nodes', { goal: 'traffic', placement: 'pack' }],
  price: ['Lowest price', { goal: 'price' }],
} as const satisfies Record<string, readonly [string, Options]>;

export interface Question {
  whatIf: WhatIf;
  aim: keyof typeof AIMS;
}

/** Empty if nothing is supposed. */
export function supposition({ load = 1, lose: { racks = [], nodes = [] } = {} }: WhatIf = {}): string {
  const parts = [
    load !== 1 && `${times(load)} the load`,
    racks.length > 0 && `the loss of rack ${listed(racks)}`,
    nodes.length > 0 && `the loss of ${listed(nodes)}`,
  ];
  return parts.filter(Boolean).join(' and ');
}

/** A list shows only names, so a review's name tells what it supposes. */
function renamed({ name = 'Cluster', whatIf: last }: BatchRequest, whatIf: WhatIf): string {
  const [before, after] = [last, whatIf].map((each) => supposition(each) && `, with ${supposition(each)}`);
  const stem = name.endsWith(before) ? name.slice(0, name.length - before.length) : name;
  return (stem + after).slice(0, LIMITS.idLength);
}

export function asking(request: BatchRequest, { whatIf, aim }: Question): BatchRequest {
  // The batch's own options are only defaults, so the aim goes to each job.
  const jobs = request.jobs?.map((job) => ({ ...job, options: { ...job.options, ...AIMS[aim][1] } }));
  return { ...request, name: renamed(request, whatIf), jobs, whatIf: supposition(whatIf) ? whatIf : undefined };
}

import type { JobPolicy } from '../../schemas/job.ts';

const DEFAULTS = {
  mode: 'apply',
  cooldownSeconds: 600,
  confirmSeconds: 300,
  reviewSeconds: 600,
  maxChangesPerDay: 12,
  restartSeconds: 30,
  paybackSeconds: 3600,
  repair: 'replan',
  settleSeconds: 60,
  trialSeconds: 120,
  tolerance: 0.1,
  windowSeconds: 60,
} satisfies JobPolicy;

export type Policy = JobPolicy & Required<Pick<JobPolicy, keyof typeof DEFAULTS>>;

export const withDefaults = (policy: JobPolicy | undefined): Policy => ({ ...DEFAULTS, ...policy });

export const isPaused = ({ pausedUntil }: Policy, at: number): boolean =>
  pausedUntil !== undefined && at < Date.parse(pausedUntil);

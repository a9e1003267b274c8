import { z } from 'zod';
import { LIMITS } from '../../schemas/limits.ts';
import type { ServiceLimits } from '../../schemas/service-limits.ts';
import { nearest } from '../../schemas/validation/nearest.ts';
import { LOG_LEVELS, type Log, type LogLevel } from '../operations/log.ts';

export class ConfigError extends Error {
  override readonly name = 'ConfigError';
}

export function wholeNumber(least: number, most: number) {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(least, error).max(most, error));
}

/** Checks environment variables against a schema. An empty variable counts as unset. */
export function readVariables<T>(schema: z.ZodType<T>, environment: object): T {
  const set = Object.entries(environment).filter(([, value]) => value !== '' && value !== undefined);
  // Wrangler hands over a TOML number as a number.
  const values = Object.fromEntries(set.map(([name, value]) => [name, typeof value === 'number' ? `${value}` : value]));
  const result = schema.safeParse(values);
  if (result.success) return result.data;
  throw new ConfigError(result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}.`).join('\n'));
}

const commaList = z.string().transform((text) => text.split(',').map((item) => item.trim()));

const Variables = z.object({
  BERTH_AUTH: z.enum(['keys', 'none'], 'must be "keys" or "none"').default('keys'),
  BERTH_LOG_LEVEL: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).default('info'),
  BERTH_RETENTION_DAYS: wholeNumber(1, 36_500).optional(),
  BERTH_MAX_BODY_BYTES: wholeNumber(1024, 256 * 1024 * 1024).optional(),
  BERTH_MAX_BYTES_IN_HAND: wholeNumber(1024, 2 ** 40).optional(),
  BERTH_MAX_TASKS: wholeNumber(1, LIMITS.tasks).optional(),
  BERTH_MAX_FLOWS: wholeNumber(1, LIMITS.flows).optional(),
  BERTH_MAX_NODES: wholeNumber(1, LIMITS.nodes).optional(),
  BERTH_MAX_MEMORY_MB: wholeNumber(16, 65_536).optional(),
  BERTH_MAX_SECONDS: wholeNumber(1, 86_400).optional(),
  BERTH_MAX_JOBS: wholeNumber(0, 1e6).optional(),
  BERTH_INLINE_SIZE: wholeNumber(0, 1e9).optional(),
  BERTH_QUEUE_DEPTH: wholeNumber(1, 1e6).optional(),
  BERTH_REQUESTS_PER_MINUTE: wholeNumber(0, 1e9).optional(),
  BERTH_LEASE_SECONDS: wholeNumber(1, 3600).optional(),
  BERTH_WEBHOOK_HOSTS: commaList
    .pipe(z.array(z.string().regex(/^(\*\.)?[^\s/*@]+$/, 'must list hosts, such as "ci.example.com,10.0.0.5:8080"')))
    .default([]),
  BERTH_WEBHOOK_RETRY_SECONDS: commaList
    .pipe(z.array(wholeNumber(1, 43_200)))
    .default([5, 60, 300, 1800, 7200, 36_000]),
});

export const VARIABLE_NAMES = Object.keys(Variables.shape);

/** Variables that look like a misspelt setting. Others may be a client's, such as BERTH_URL, or Kubernetes's. */
export function misspeltVariables(environment: object, known: readonly string[]): Misspelling[] {
  const suffixesOf = (names: readonly string[]) => names.flatMap((name) => name.match(/^BERTH_(.+)/i)?.[1] ?? []);
  return Object.keys(environment)
    .filter((variable) => !known.includes(variable))
    .flatMap((variable) => {
      const [meant] = suffixesOf([variable]).map((suffix) => nearest(suffix, suffixesOf(known)));
      return meant ? [{ variable, meant: `BERTH_${meant}` }] : [];
    });
}

export interface Misspelling {
  readonly variable: string;
  readonly meant: string;
}

export function warnOfMisspellings(log: Log, misspellings: readonly Misspelling[]): void {
  for (const { variable, meant } of misspellings)
    log.warn({ variable }, `${variable} is no setting, and is ignored. Did you mean ${meant}?`);
}

export interface Config {
  readonly auth: 'keys' | 'none';
  readonly logLevel: LogLevel;
  /** Null keeps everything. */
  readonly retentionDays: number | null;
  readonly limits: ServiceLimits;
  /** Requests without a key all count as one caller's, so they are limited only if the operator says so. */
  readonly limitsKeylessRate: boolean;
  readonly leaseSeconds: number;
  readonly webhookHosts: readonly string[];
  readonly webhookRetrySeconds: readonly number[];
}

export type RuntimeDefaults = Omit<
  ServiceLimits,
  'bytesInHand' | 'nesting' | 'jobs' | 'queueDepth' | 'requestsPerMinute'
> & {
  leaseSeconds: number;
};

/** The settings that both runtimes share. */
export function readConfig(environment: object, defaults: RuntimeDefaults): Config {
  const variables = readVariables(Variables, environment);
  const bodyBytes = variables.BERTH_MAX_BODY_BYTES ?? defaults.bodyBytes;
  return {
    auth: variables.BERTH_AUTH,
    logLevel: variables.BERTH_LOG_LEVEL,
    retentionDays: variables.BERTH_RETENTION_DAYS ?? null,
    limits: {
      bodyBytes,
      bytesInHand: variables.BERTH_MAX_BYTES_IN_HAND ?? 4 * Math.max(bodyBytes, defaults.bodyBytes),
      nesting: 32,
      tasks: variables.BERTH_MAX_TASKS ?? defaults.tasks,
      flows: variables.BERTH_MAX_FLOWS ?? defaults.flows,
      nodes: variables.BERTH_MAX_NODES ?? defaults.nodes,
      memoryMb: variables.BERTH_MAX_MEMORY_MB ?? defaults.memoryMb,
      seconds: variables.BERTH_MAX_SECONDS ?? defaults.seconds,
      inlineSize: variables.BERTH_INLINE_SIZE ?? defaults.inlineSize,
      queueDepth: variables.BERTH_QUEUE_DEPTH ?? 1000,
      jobs: variables.BERTH_MAX_JOBS ?? 10_000,
      requestsPerMinute: (variables.BERTH_REQUESTS_PER_MINUTE ?? 60_000) || null,
    },
    limitsKeylessRate: variables.BERTH_REQUESTS_PER_MINUTE !== undefined,
    leaseSeconds: variables.BERTH_LEASE_SECONDS ?? defaults.leaseSeconds,
    webhookHosts: variables.BERTH_WEBHOOK_HOSTS,
    webhookRetrySeconds: variables.BERTH_WEBHOOK_RETRY_SECONDS,
  };
}

import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { LIMITS } from '../../schemas/limits.ts';
import {
  type Config,
  type Misspelling,
  misspeltVariables,
  type RuntimeDefaults,
  readConfig,
  readVariables,
  VARIABLE_NAMES,
  wholeNumber,
} from '../runtime/config.ts';

export const NODE_DEFAULTS: RuntimeDefaults = {
  bodyBytes: 64 * 1024 * 1024,
  tasks: LIMITS.tasks,
  flows: LIMITS.flows,
  nodes: LIMITS.nodes,
  memoryMb: 2048,
  seconds: 600,
  inlineSize: null,
  leaseSeconds: 10,
};

const Variables = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: wholeNumber(0, 65_535).default(8787),
  BERTH_DB: z.string().default('berth.db'),
  // At least two, so that one is free for requests while another plans a queued run.
  BERTH_THREADS: wholeNumber(1, 256).default(Math.min(Math.max(availableParallelism(), 2), 8)),
  BERTH_WARM_UP_MS: wholeNumber(0, 60_000).default(1000),
});

export const SETTING_NAMES = [...Object.keys(Variables.shape), ...VARIABLE_NAMES];

export interface Settings {
  readonly host: string;
  readonly port: number;
  readonly databasePath: string;
  readonly threads: number;
  readonly warmUpMs: number;
  readonly config: Config;
  readonly misspellings: readonly Misspelling[];
}

export function readSettings(environment: NodeJS.ProcessEnv): Settings {
  const variables = readVariables(Variables, environment);
  return {
    host: variables.HOST,
    port: variables.PORT,
    databasePath: variables.BERTH_DB,
    threads: variables.BERTH_THREADS,
    warmUpMs: variables.BERTH_WARM_UP_MS,
    config: readConfig(environment, NODE_DEFAULTS),
    misspellings: misspeltVariables(environment, SETTING_NAMES),
  };
}

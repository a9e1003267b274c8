// A savepoint that fails midway fails the job's tasks, and Flink restarts only a job that takes checkpoints.
import type { Configuration } from '../configuration.ts';
import type { Workload } from './workload.ts';

const DEFAULT_CHECKPOINT_SECONDS = 60;

export type Checkpointing = Pick<Workload, 'savepoints' | 'checkpointSeconds'>;

/** The settings that turn checkpoints on for a job whose code sets none. */
export function checkpointSettings(
  { savepoints, checkpointSeconds }: Checkpointing,
  configuration: Configuration,
): Record<string, string> | undefined {
  const seconds = checkpointSeconds ?? (configuration.takesCheckpoints ? 0 : DEFAULT_CHECKPOINT_SECONDS);
  if (seconds === 0) return undefined;
  // Without a folder, checkpoints go to the JobManager's heap, and one of over 5 MB fails the job.
  const path = `${savepoints.replace(/\/+$/, '')}/checkpoints`;
  // Flink before 1.20 knows the folder only by the second name.
  const folder = { 'execution.checkpointing.dir': path, 'state.checkpoints.dir': path };
  return { 'execution.checkpointing.interval': `${seconds}s`, ...(!configuration.hasCheckpointFolder && folder) };
}

/** What can be said before any job has started. */
export function recoveryWarnings({ checkpointSeconds }: Checkpointing, configuration: Configuration): string[] {
  const result = 'so a savepoint that fails midway will fail any job that does not provide for restarts itself.';
  if (configuration.forbidsRestarts) return [`The cluster's \`restart-strategy.type\` turns restarts off, ${result}`];
  return checkpointSeconds === 0 && !configuration.takesCheckpoints ? [`Checkpoints are left off, ${result}`] : [];
}

export const noRestartWarning = (job: string): string =>
  `"${job}" has checkpoints or restarts turned off, so a savepoint that fails midway will fail it.`;

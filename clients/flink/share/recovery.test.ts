import { expect, test } from 'vitest';
import { Configuration } from '../configuration.ts';
import { checkpointSettings, recoveryWarnings } from './recovery.ts';

const INTERVAL = 'execution.checkpointing.interval';
const cluster = (settings: Record<string, string> = {}) => new Configuration(Object.entries(settings));
const savepoints = 's3://flink/saved/';

test("checkpoints are turned on with a folder, and the cluster's own settings stand", () => {
  expect(checkpointSettings({ savepoints }, cluster())).toEqual({
    [INTERVAL]: '60s',
    'execution.checkpointing.dir': 's3://flink/saved/checkpoints',
    'state.checkpoints.dir': 's3://flink/saved/checkpoints',
  });
  const set = cluster({ [INTERVAL]: '10 min', 'state.checkpoints.dir': 's3://own' });
  expect(checkpointSettings({ savepoints }, set)).toBeUndefined();
  expect(checkpointSettings({ savepoints, checkpointSeconds: 5 }, set)).toEqual({ [INTERVAL]: '5s' });
});

test('warns where jobs would not restart', () => {
  expect(recoveryWarnings({ savepoints }, cluster())).toEqual([]);
  expect(recoveryWarnings({ savepoints, checkpointSeconds: 0 }, cluster())[0]).toMatch(/Checkpoints are left off/);
  expect(recoveryWarnings({ savepoints }, cluster({ 'restart-strategy.type': 'none' }))[0]).toMatch(/restarts off/);
});

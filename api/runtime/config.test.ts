import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSettings, SETTING_NAMES } from '../node/settings.ts';

test('nothing expires unless the operator says so', () => {
  expect(readSettings({ BERTH_RETENTION_DAYS: '' }).config.retentionDays).toBeNull();
});

test.each(['0', '-1', '1.5', '1e3', 'forever'])('a retention of %s days is refused', (days) => {
  expect(() => readSettings({ BERTH_RETENTION_DAYS: days })).toThrow('BERTH_RETENTION_DAYS must be a whole number');
});

test("a near miss is pointed out, but not a client's variable, nor one that Kubernetes sets", () => {
  const others = { BERTH_URL: '', BERTH_API_KEY: '', BERTH_PORT: '', BERTH_SERVICE_HOST: '', BERTH_DB: '' };
  expect(readSettings({ ...others, BERTH_THREAD: '2', berth_auth: 'none' }).misspellings).toEqual([
    { variable: 'BERTH_THREAD', meant: 'BERTH_THREADS' },
    { variable: 'berth_auth', meant: 'BERTH_AUTH' },
  ]);
});

test('the manual lists every setting', () => {
  const manual = readFileSync('docs/operations.md', 'utf8');
  expect(SETTING_NAMES.filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { berth } from './testing/berth.ts';

const folder = mkdtempSync(join(tmpdir(), 'berth-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const FLOWS = 'from,to,rate\nweb,cart,900\nweb,search,100\nsearch,index,900\n';

test('a list of flows on stdin is planned, and shown against round robin', async () => {
  const { code, stdout } = await berth(['plan', '--nodes', '2'], { stdin: gzipSync(FLOWS) });
  expect(code).toBe(0);
  expect(stdout).toMatch(/node-\d +0 +100% +web, cart\n/);
  // Round robin cuts both flows of 900, and the plan only the one of 100. Each message costs 3.
  expect(stdout).toMatch(/Traffic costs 94% less than with round robin.\n +round robin +5,400 .*\n +auto +300 /);
});

test('a plan that is stored and written comes back as the current placement', async () => {
  const [db, csv] = [join(folder, 'runs.db'), join(folder, 'plan.csv')];
  const files = ['examples/files/flows.csv', 'examples/files/nodes.csv'];
  const first = await berth(['plan', ...files, '--db', db, '-o', csv, '--json', '--effort', 'fast']);
  const run = JSON.parse(first.stdout);
  expect((await berth(['runs', 'show', run.id, '--db', db, '-f', 'csv'])).stdout).toBe(readFileSync(csv, 'utf8'));
  const second = await berth(['plan', ...files, '-', csv], { stdin: 'options:\n  maxMoves: 0\n' });
  expect(second.stdout).toContain('Traffic costs the same as with the current placement.');
  expect(second.stdout).toContain('Verdict: keep.');
});

test('names cannot drive the terminal', async () => {
  const flows = [{ from: '\u001b]0;title\u0007', to: 'a\u009b2J\u202e\nb', rate: 1 }];
  const { stdout } = await berth(['plan', '--nodes', '2'], { stdin: JSON.stringify({ flows }) });
  expect(stdout).toContain('\\u001b]0;title\\u0007');
  expect(stdout).toContain('a\\u009b2J\\u202e\\u000ab');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
});

test('a placement that breaks a hard limit exits with 3, and is still measured', async () => {
  const request = JSON.parse(readFileSync('examples/evaluations/spike-detection.json', 'utf8'));
  request.constraints = [{ type: 'pin', task: 'sensor:0', node: 'b' }];
  const { code, stdout, stderr } = await berth(['evaluate', '--json'], { stdin: JSON.stringify(request) });
  expect([code, JSON.parse(stdout).valid]).toEqual([3, false]);
  expect(stderr).toMatch(/breaks 1 hard limit.\n.*sensor:0/);
});

test.each([
  [['compare', 'examples/matrix.json', '--schedulers', 'even,auto'], /1 +auto .* 300 .*\n2 +even .* 5,400 /],
  [['advise', 'examples/advice/word-count.json', '--target-rate', '6000'], /split +2 → \d+ +6,000/],
  [['batch', 'examples/batches/shared-cluster.yaml'], /can go, for 1 restart[\s\S]*Nodes: 3 in use, 3 freed/],
  [['timetable', 'examples/timetables/three-jobs.json', '--policy', 'fifo'], /fraud +·+█[\s\S]*missed/],
])('%j shows its answer', async (args, shown) => {
  expect(await berth(args)).toMatchObject({ code: 0, stdout: expect.stringMatching(shown) });
});

test.each([
  [['plan', '--effort', 'most'], '', 'Allowed choices are fast'],
  [['plan', '--nodes', '2'], `${FLOWS}web,index,lots\n`, 'standard input: Line 5'],
  [['runs', '--db', join(folder, 'none.db')], '', 'There is no database'],
])('%j is a mistake, and says how to mend it', async (args, stdin, words) => {
  expect(await berth(args, { stdin })).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
});

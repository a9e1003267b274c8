import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { createClient, ProblemError } from '../typescript/index.ts';
import { EXIT } from './failure.ts';
import { readJob, sendJob } from './job.ts';
import { destinationOf } from './plan-output.ts';

const folder = mkdtempSync(join(tmpdir(), 'berth-job-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const flows = saved('flows.csv', 'from,to,rate\nweb,cart,900\n');
const placement = saved('plan.csv', 'task,node,slot\nweb,node-1,0\n');
/** Only the id of a stored run needs a service. */
const berth = createClient({ url: 'http://localhost', fetch: () => Promise.reject(new Error('Not expected')) });

test('a placement among the files is the current one, and the next plan may replace it', async () => {
  const { current } = await readJob([flows, placement], { nodes: 2, output: placement }, berth);
  expect(current).toEqual([{ task: 'web', node: 'node-1', slot: 0 }]);
});

test.each([
  ['Cannot read missing.csv: there is no such file', ['missing.csv'], {}],
  ['--nodes 4', [flows], {}],
  ['More than one current placement', [flows, placement], { nodes: 2, current: placement }],
  ['would overwrite the input', [flows], { nodes: 2, output: `${folder}/./flows.csv` }],
  ['would overwrite the input', [], { nodes: 2, traffic: [flows], output: flows }],
])('a mistake in the files says "%s"', async (words, files, flags) => {
  await expect(readJob(files, flags, berth)).rejects.toMatchObject({
    exitCode: EXIT.badInput,
    message: expect.stringContaining(words),
  });
});

test('a refusal names the file and the line of each fault, and no file for what a flag gave', async () => {
  const later = saved('later.csv', 'from,to,rate\nweb,cart,1\nweb,crat,2\n');
  const whole = saved('whole.yaml', 'options: { seed: 2 }\nconstraints:\n  - { type: drain, node: x }\n');
  const pointers = ['/traffic/1/flows/1/to', '/constraints/0/node', '/options/maxMoves'];
  const errors = pointers.map((pointer) => ({ pointer, detail: 'Wrong.' }));
  const refusal = new ProblemError({
    type: 'urn:berth:problem:invalid-request',
    title: '',
    status: 422,
    detail: '',
    errors,
  });
  const sending = sendJob([flows, later, whole], { nodes: 2, maxMoves: 1 }, berth, () => Promise.reject(refusal));
  const details = [`${later}: Line 3: Wrong.`, `${whole}: Line 3: Wrong.`, 'Wrong.'];
  await expect(sending).rejects.toMatchObject({ problem: { errors: details.map((detail) => ({ detail })) } });
});

test('an output whose name gives no format is refused', () => {
  expect(() => destinationOf({ output: 'plan.xyz' })).toThrow('Add --format');
});

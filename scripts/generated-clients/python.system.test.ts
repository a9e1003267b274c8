import { readFileSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROUTES } from '../../api/routes/index.ts';
import { TestService } from '../../api/testing/service.ts';
import { pythonEnvironment } from '../python.ts';

const VENV = resolve('.cache/generated-clients');
const berth = new TestService('node');
let env: Record<string, string>;

const python = async (...args: string[]): Promise<string> => (await execa(`${VENV}/bin/python`, args, { env })).stdout;

beforeAll(async () => {
  pythonEnvironment(VENV, 'scripts/generated-clients/requirements.txt');
  const generate = ['generate', '--path=openapi.yaml', '--meta=none', `--output-path=${berth.folder}/berth_client`];
  // The generator formats its output with the `ruff` that it finds on the path.
  await execa(`${VENV}/bin/openapi-python-client`, generate, {
    env: { PATH: `${VENV}/bin${delimiter}${process.env.PATH}` },
  });
  await berth.start();
  const { secret } = (await berth.post('/v1/keys', { name: 'python', scopes: ['write'] })).body;
  env = { BERTH_URL: berth.url, BERTH_API_KEY: secret, PYTHONPATH: berth.folder };
});
afterAll(() => berth.dispose());

test('the generator leaves out no operation', async () => {
  const { stdout } = await execa('find', [`${berth.folder}/berth_client/api`, '-name', '[a-z]*.py']);
  expect(stdout.split('\n')).toHaveLength(ROUTES.length);
});

test('its client makes a run with constraints, and reads the plan', async () => {
  const program = `
import json, os
from berth_client import AuthenticatedClient, models as m
from berth_client.api.runs import create_run
body = m.RunRequest.from_dict(json.load(open("examples/constraints.json")))
run = create_run.sync(client=AuthenticatedClient(os.environ["BERTH_URL"], token=os.environ["BERTH_API_KEY"]), body=body)
print(run.status, type(run.plan).__name__, type(body.constraints[0]).__name__)`;
  expect(await python('-c', program)).toMatch(/^succeeded Plan \w+Constraint$/);
});

test("the guide's example follows the shift once, and repairs the lost node at once", async () => {
  const lines = (await python('examples/orchestrator.py'))
    .split('\n')
    .map((line) => /^(\d+ \w+) (.*)$/.exec(line) ?? []);
  expect(lines.map(([, step]) => step).slice(-2)).toEqual(['35 change', '50 repair']);
  expect(lines.length).toBeLessThanOrEqual(4);
  const last = JSON.parse(lines[lines.length - 1][2]);
  expect([last['web:0'] === last['search:0'], Object.values(last).sort()]).toEqual([true, ['b', 'b', 'c', 'c']]);
  expect(readFileSync('docs/integrate.md', 'utf8')).toContain(readFileSync('examples/orchestrator.py', 'utf8'));
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { RunRequest } from '../../schemas/run.ts';
import { faultsIn } from '../../schemas/validation/faults.ts';
import { seeded } from '../../scripts/testing/seeds.ts';
import { NODE_DEFAULTS } from '../node/settings.ts';
import { RUN } from '../routes/examples.ts';
import { readConfig } from '../runtime/config.ts';
import { parseBody, parseJson } from './parse.ts';

import { validate } from './validate.ts';

const faultsOf = (changes: object) => [...faultsIn(RunRequest, { ...RUN, ...changes })];

test.each([
  [{ cluster: 7 }, '/cluster', '`cluster` must be an object or a string, not 7.'],
  [{ cluster: { nodes: [] } }, '/cluster/nodes', '`nodes` must have at least 1 item, not 0.'],
  [
    { cluster: { nodes: [{ id: 'a', slots: 1.5 }] } },
    '/cluster/nodes/0/slots',
    '`slots` must be a whole number, not 1.5.',
  ],
  [{ cluster: { nodes: [{ id: 'a', memory_mb: 1 }] } }, '/cluster/nodes/0/memory_mb', 'Did you mean "memoryMb"?'],
  [{ traffic: ['id', { flows: [{ from: 'a', to: 'b' }] }] }, '/traffic/1/flows/0/rate', '`rate` is required.'],
  [{ traffic: { cpu: { 'a/b': '1' } } }, '/traffic/cpu/a~1b', 'must be a number, not the string "1".'],
  [{ topology: null }, '/topology', 'leave it out'],
  [{ scheduler: 'r_strom' }, '/scheduler', 'Did you mean "r-storm"?'],
  [{ constraints: [{ type: 'spraed' }] }, '/constraints/0/type', 'Did you mean "spread"?'],
  [{ constraints: [{ type: 'drain' }] }, '/constraints/0/node', '`node` is required.'],
  [JSON.parse('{"__proto__": 1}'), '/__proto__', 'is not known here'],
])('%j is faulted at %s', (changes, pointer, detail) => {
  expect(faultsOf(changes)).toEqual([{ pointer, detail: expect.stringContaining(detail) }]);
});

test('only the first faults of very many are listed', () => {
  const flows = new Array(100_000).fill({ from: 'a', to: 'b', rate: -1 });
  expect(() => validate(RunRequest, { ...RUN, traffic: { flows } })).toThrow(
    expect.objectContaining({ faults: expect.objectContaining({ length: 20 }) }),
  );
});

test('only the first faults of a dictionary are looked at', () => {
  const cpu = Object.fromEntries(Array.from({ length: 100 }, (_, task) => [`t${task}`, -1]));
  Object.defineProperty(cpu, 'last', { enumerable: true, get: () => expect.unreachable() });
  const request = { ...RUN, traffic: { cpu } };
  expect(RunRequest.safeParse(request).success).toBe(false);
  expect(() => validate(RunRequest, request)).toThrow(
    expect.objectContaining({ faults: expect.objectContaining({ length: 20 }) }),
  );
});

test('a number too small to divide by is read as 0, however it is spelt, and refused where 0 is', () => {
  const parse = (text: string) => parseJson(new TextEncoder().encode(text));
  for (const number of ['1e-310', '4.9E-0324', `0.${'0'.repeat(40)}1`])
    expect(JSON.stringify(parse(`{"__proto__":[${number},1e-29]}`))).toBe('{"__proto__":[0,1e-29]}');
  expect(
    faultsOf({
      cluster: {
        nodes: [
          { id: 'a', cores: 1e-310 },
          { id: 'b', cores: 0 },
        ],
      },
    }),
  ).toMatchObject([
    { detail: '`cores` must be at least 1e-30, not 1e-310.' },
    { detail: '`cores` must be more than 0, not 0.' },
  ]);
});

test('a request with any one value replaced has faults exactly when Zod rejects it', () => {
  const places = (value: unknown): [Record<string, unknown>, string][] =>
    typeof value === 'object' && value !== null
      ? Object.entries(value).flatMap(([key, inner]) => [[value as Record<string, unknown>, key], ...places(inner)])
      : [];
  const property = fc.property(fc.nat(), fc.jsonValue({ maxDepth: 2 }), (choice, value) => {
    const request = structuredClone({ ...RUN, constraints: [{ type: 'avoid', labels: { disk: 'hdd' } }] });
    const all = places(request);
    const [parent, key] = all[choice % all.length];
    parent[key] = value;
    expect([...faultsIn(RunRequest, request)].length === 0).toBe(RunRequest.safeParse(request).success);
  });
  fc.assert(property, seeded(1000));
});

test('a body that is small as text and huge as objects is refused unparsed, but brackets in names are text', () => {
  const { limits } = readConfig({ BERTH_MAX_MEMORY_MB: '16' }, NODE_DEFAULTS);
  const parse = (text: string) => parseBody(z.array(z.string()), new TextEncoder().encode(text), limits);
  expect(() => parse(`[${'{},'.repeat(400_000)}`)).toThrow(expect.objectContaining({ kind: 'too-large' }));
  expect(parse(JSON.stringify([`\\"${'['.repeat(400_000)}`]))).toHaveLength(1);
});

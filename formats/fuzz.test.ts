import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Cluster } from '../schemas/cluster.ts';
import { Refusal } from '../schemas/refusal.ts';
import { Topology } from '../schemas/topology.ts';
import { Snapshot } from '../schemas/traffic.ts';
import { seeded } from '../scripts/testing/seeds.ts';
import { detectKind } from './index.ts';
import { bytesOf, cluster, flows, sample, topology, traffic } from './testing/files.ts';

const READERS = { traffic: [traffic, Snapshot], cluster: [cluster, Cluster], topology: [topology, Topology] } as const;
const PIECES = [
  ...'\n ,;\t"\\{}[]:#%-.0*&|=',
  '',
  '9',
  '1e999',
  '99999999999',
  'NaN',
  'null',
  '__proto__',
  'x'.repeat(300),
];

test.each(readdirSync('examples/files'))(
  'a damaged %s is read as valid or refused, and never crashes',
  async (name) => {
    const text = sample(name);
    const [read, schema] = READERS[(await detectKind(bytesOf(text))) as keyof typeof READERS];
    const edit = fc.tuple(
      fc.noBias(fc.nat(text.length)),
      fc.constantFrom(0, 1, 3, 20, 2000),
      fc.constantFrom(...PIECES),
    );
    const property = fc.asyncProperty(
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      fc.boolean(),
      async (edits, isNamed) => {
        const damaged = edits.reduce(
          (each, [at, cut, piece]) => each.slice(0, at) + piece + each.slice(at + cut),
          text,
        );
        const outcome = await read(damaged, isNamed ? { fileName: name } : {}).catch((error) => error);
        if (outcome instanceof Error) expect(outcome, outcome.stack).toBeInstanceOf(Refusal);
        else expect(schema.safeParse(outcome.value).error).toBeUndefined();
      },
    );
    await fc.assert(property, seeded(100));
  },
);

const name = fc
  .string({ unit: fc.constantFrom(...'ab1 ,;|\t"é日.-'), minLength: 1, maxLength: 6 })
  .filter((text) => text === text.trim() && !/^-+$/.test(text));
const rate = fc.integer({ min: 1, max: 1e7 }).map((hundredths) => hundredths / 100);
const dialect = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t'),
  newline: fc.constantFrom('\n', '\r\n'),
  quotes: fc.boolean(),
  mark: fc.constantFrom('.', ','),
  title: fc.constantFrom([], [['Traffic in May'], []]),
});

test('an edge list comes back from any dialect', async () => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(name, name, rate), { minLength: 1 }),
    dialect,
    async (rows, how) => {
      const body = rows.map(([from, to, amount]) => [from, to, String(amount).replace('.', how.mark)]);
      const text = Papa.unparse([...how.title, ['From', 'To', 'Rate'], ...body], how);
      expect(await flows(text)).toEqual(rows.map(([from, to, amount]) => `${from}>${to} ${amount}`));
    },
  );
  await fc.assert(property, seeded(300));
});

const square = fc.integer({ min: 2, max: 6 }).chain((order) => {
  const row = fc.array(fc.oneof(fc.constant(0), fc.integer({ min: 1, max: 9 }), rate), {
    minLength: order,
    maxLength: order,
  });
  return fc.array(row, { minLength: order, maxLength: order });
});

test('one graph gives the same flows in every format that can hold it', async () => {
  const property = fc.asyncProperty(square, dialect, async (any, how) => {
    const upper = any.map((row, i) => row.map((value, j) => (i < j ? value : 0)));
    const edges = upper.flatMap((row, i) => row.flatMap((value, j) => (value ? [[i, j, value]] : [])));
    fc.pre(edges.length > 0);
    const order = upper.length;
    const cells = upper.map((row) => row.map((value) => String(value).replace('.', how.mark)));
    const neighbours = upper.map((row, i) =>
      row.flatMap((value, j) => (value + upper[j][i] ? [j + 1, value + upper[j][i]] : [])),
    );
    const files = [
      Papa.unparse([...how.title, ...cells], how),
      Papa.unparse([...how.title, ['', ...upper.keys()], ...cells.map((row, i) => [i, ...row])], how),
      [`${order} ${edges.length} 001`, ...neighbours.map((list) => list.join(' '))].join(how.newline),
      `%%MatrixMarket matrix coordinate real general\n${order} ${order} ${edges.length}\n${edges.map(([i, j, value]) => `${i + 1} ${j + 1} ${value}\n`).join('')}`,
      edges.map(([i, j, value]) => `calls{source_workload="${i}",destination_workload="${j}"} ${value}\n`).join(''),
    ];
    const expected = edges.map(([i, j, value]) => `${i}>${j} ${value}`);
    for (const file of files)
      expect(
        (await flows(file)).filter((flow) => !flow.endsWith(' 0')),
        file,
      ).toEqual(expected);
  });
  await fc.assert(property, seeded(150));
});

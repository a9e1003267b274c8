import { expect, test } from 'vitest';
import { cluster, codes, flows, sample, traffic } from './testing/files.ts';

const slots = async (...file: Parameters<typeof cluster>) =>
  (await cluster(...file)).value.nodes.map(({ id, slots }) => `${id} ${slots}`);

test("reads Open MPI's hostfile, and warns of a host without a count", async () => {
  const text = '# lab\nann@a.lab slots=8 max_slots=16 # new\nb slots = 2\nc max-slots=3\nd\n';
  expect(await slots(text)).toEqual(['a.lab 8', 'b 2', 'c 3', 'd 1']);
  expect((await cluster(text)).warnings).toMatchObject([{ code: 'assumed-one-slot', subjects: ['d'] }]);
  await expect(cluster('a slots=2\nb slots=two\n')).rejects.toThrow(/^Line 2: .*whole number/);
});

test('reads lists that could be something else only when asked to', async () => {
  await expect(cluster('a:4\nb:2\n')).rejects.toThrow(/`format` to hostfile/);
  expect(await slots('a:4\nb:2\n', { format: 'hostfile' })).toEqual(['a 4', 'b 2']);
  expect(await codes(cluster('server\nb\nc\n'))).toEqual(['possible-node']);
  expect(await slots('server\nb\nb\n', { format: 'hostfile' })).toEqual(['server 1', 'b 2']);
});

test("adds up Open MPI's messages, and counts those of collectives once", async () => {
  expect(await flows(sample('ranks.prof'), { seconds: 10 })).toEqual(['0>1 5×120', '1>0 3×200']);
  expect(await codes(traffic(sample('ranks.prof'), { seconds: 10 }))).toEqual([]);
});

test("warns when a rank's file is missing, and turns a one-sided read round", async () => {
  const text = 'E\t0\t1\t80 bytes\t2 msgs sent\n# OSC\nR\t0\t2\t30 bytes\t3 msgs sent\n';
  expect(await flows(text)).toEqual(['0>1 2×40', '2>0 3×10']);
  expect(await codes(traffic(text))).toEqual(['silent-ranks', 'counts-as-rates']);
  await expect(traffic(`${text}E\t1\t0\t8 by`)).rejects.toThrow(/^Line 4: /);
});

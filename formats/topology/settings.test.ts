import { describe, expect, test } from 'vitest';
import { codes, topology } from '../testing/files.ts';

describe('a Flux file', () => {
  const flux = (config: object, bolt = {}) => ({
    config,
    spouts: [{ id: 'in' }],
    bolts: [{ id: 'out', parallelism: 4, ...bolt }],
    streams: [{ from: 'in', to: 'out', grouping: { type: 'SHUFFLE' } }],
  });
  const WORKERS = { 'topology.workers': 3 };
  const UNACKED = { ...WORKERS, 'topology.acker.executors': 0 };
  const HEAP = { 'topology.worker.max.heap.size.mb': 900 };

  test.each([
    [
      { 'topology.acker.executors': 2, 'topology.acker.resources.onheap.memory.mb': 300 },
      { parallelism: 2, memoryMb: 300 },
    ],
    [{ 'topology.component.cpu.pcore.percent': 50 }, { parallelism: 3, cpu: 0.5 }],
    [{ 'topology.acker.executors': 0 }, undefined],
  ])('has the ackers that %j gives it', async (config, ackers) => {
    const { components } = (await topology(flux({ ...WORKERS, ...config }))).value;
    expect(components[2]).toEqual(ackers && { id: '__acker', ...ackers });
  });

  test('has no more executors than tasks, and a largest heap where that is all that sizes its workers', async () => {
    const { value } = await topology(flux({ 'topology.tasks': 2, ...HEAP }));
    expect(value).toMatchObject({ workerMemoryMb: 900, components: [{}, { parallelism: 2 }, {}] });
  });

  test.each([
    [HEAP, ['topology.worker.max.heap.size.mb']],
    [
      { 'topology.spread.components': ['out'], 'topology.ras.one.executor.per.worker': false },
      ['topology.spread.components'],
    ],
    [{ 'topology.eventlogger.executors': 1, 'topology.debug': true }, ['topology.eventlogger.executors']],
    [{ 'topology.tasks': `$\{tasks}` }, ['topology.tasks']],
  ])('names what it does not heed of %j', async (config, subjects) => {
    const { warnings } = await topology(flux({ ...UNACKED, ...config }));
    expect(warnings).toMatchObject([{ code: 'settings-not-read', subjects }]);
  });

  test('warns of what Storm would run otherwise', async () => {
    expect(await codes(topology(flux(UNACKED)))).toEqual([]);
    expect(await codes(topology(flux(WORKERS)))).toEqual(['ackers-left-out']);
    expect(await codes(topology(flux({})))).toEqual(['ackers-left-out', 'workers-not-set']);
    expect(await codes(topology(flux(UNACKED, { paralellism: 9 })))).toEqual(['ignored-fields']);
    expect(await codes(topology({ ...flux(UNACKED), streams: [] }))).toEqual(['unfed-bolts']);
  });

  test('may have ticks, and placeholders inside brackets', async () => {
    const text = [
      `spouts: [{id: in, constructorArgs: [$\{a.b}, x-$\{ENV-C}]}]`,
      'bolts: [{id: out, parallelism: 2}]',
      'streams: [{from: __system, to: out, grouping: {type: SHUFFLE, streamId: __tick}}]',
    ].join('\n');
    expect((await topology(text)).value).toMatchObject({ components: [{ id: 'in' }, { id: 'out' }], streams: [] });
    await expect(topology(text.replace(': 2', `: $\{n}`))).rejects.toThrow(/^Line 2: .*placeholder/);
  });
});

test("Storm UI's page warns of hidden executors, and of settings that are not heeded", async () => {
  const page = { executorsTotal: 5, spouts: [{ spoutId: 'in', executors: 3 }] };
  expect((await topology(page)).warnings[1]).toMatchObject({ detail: expect.stringMatching(/3 of 5.*sys=true/) });
  const whole = {
    ...page,
    bolts: [{ boltId: '__acker', executors: 2 }],
    configuration: { 'topology.isolate.machines': 2 },
  };
  expect(await codes(topology(whole))).toEqual(['no-streams', 'settings-not-read']);
});

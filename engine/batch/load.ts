import { rollups, sum } from 'd3-array';
import type { NodeLoad } from '../../schemas/batch-report.ts';
import { rounded } from '../predict/caveats.ts';
import type { Occupancy } from './state/occupancy.ts';
import { CORES } from './state/site.ts';
import type { Worker } from './state/workers.ts';

function useByJob(workers: readonly Worker[]): NodeLoad['after'] {
  const useOf = (own: readonly Worker[]) => ({
    workers: own.length,
    cores: rounded(sum(own, ({ demand }) => demand[CORES])),
  });
  const uses = rollups(workers, useOf, ({ job }) => job.index);
  return uses.sort(([a], [b]) => a - b).map(([job, use]) => ({ job, ...use }));
}

export const loadByNode = (before: Occupancy, after: Occupancy): NodeLoad[] =>
  after.site.nodes.map(({ id, rack = null, slots = 1, cores = null, busy = {} }, node) => ({
    node: id,
    rack,
    slots,
    cores,
    outside: { workers: busy.slots?.length ?? 0, cores: busy.observedCores ?? 0 },
    before: useByJob(before.workersOn[node]),
    after: useByJob(after.workersOn[node]),
  }));

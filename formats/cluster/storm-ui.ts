// The answer of Storm UI's /api/v1/supervisor/summary.
import { z } from 'zod';
import type { Cluster, Node } from '../../schemas/cluster.ts';
import type { ClusterFileOptions } from '../../schemas/files.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { Amount, Id } from '../../schemas/primitives.ts';
import { conform } from '../input/document.ts';
import { defined, numeric, perhaps } from '../input/foreign.ts';
import type { Source } from '../input/source.ts';

/** Storm counts CPU in hundredths of a core. */
export const POINTS_PER_CORE = 100;

const Slots = numeric(z.int().min(0).max(LIMITS.slotsPerNode));
const Figure = perhaps(numeric(Amount));
const Supervisor = z.object({
  id: Id,
  host: perhaps(Id),
  slotsTotal: Slots,
  slotsUsed: perhaps(Slots),
  totalCpu: Figure,
  usedCpu: Figure,
  totalMem: Figure,
  usedMem: Figure,
});
type Supervisor = z.infer<typeof Supervisor>;
const Summary = z.object({
  supervisors: z.array(Supervisor).min(1, 'It lists no supervisors').max(LIMITS.nodes),
});

function busyOf(
  { slotsTotal, slotsUsed = 0, usedCpu = 0, usedMem = 0 }: Supervisor,
  { cores, memoryMb }: Node,
): Node['busy'] {
  return defined({
    slots: Array.from({ length: Math.min(slotsUsed, slotsTotal) }, (_, slot) => slot),
    cores: (cores && Math.min(cores, usedCpu / POINTS_PER_CORE)) || undefined,
    memoryMb: (memoryMb && Math.min(memoryMb, usedMem)) || undefined,
  });
}

export function readSupervisors(source: Source, { ignoreUsed }: ClusterFileOptions): Cluster {
  const { supervisors } = conform(Summary, source.document, source.document.value);
  const byHost = new Set(supervisors.map(({ host, id }) => host ?? id)).size === supervisors.length;
  const hasCores = supervisors.every(({ totalCpu = 0 }) => totalCpu / POINTS_PER_CORE > 0);
  const nodes = supervisors.map((supervisor): Node => {
    const { id, host = id, slotsTotal, slotsUsed, totalCpu = 0, totalMem } = supervisor;
    const cores = hasCores ? totalCpu / POINTS_PER_CORE : undefined;
    const node = defined({ id: byHost ? host : id, slots: slotsTotal, cores, memoryMb: totalMem || undefined });
    return slotsUsed && !ignoreUsed ? { ...node, busy: busyOf(supervisor, node) } : node;
  });
  const inUse = nodes.filter(({ busy }) => busy).map(({ id }) => id);
  if (inUse.length > 0)
    source.warn(
      'used-is-busy',
      'Slots in use were marked busy, the lowest numbers first, since Storm UI does not say which or whose they are. ' +
        'If they are the job to be planned, set the option `ignoreUsed`.',
      inUse,
    );
  return { nodes };
}

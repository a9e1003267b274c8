import { Refusal } from '../../schemas/refusal.ts';
import { type SchedulerId, type SchedulerInfo, SchedulerParameters } from '../../schemas/scheduler.ts';
import { mapProgress, type Steps } from '../lib/steps.ts';
import type { Model, Placement } from '../model/model.ts';
import { auto } from './auto.ts';
import type { Scheduler } from './contract/scheduler.ts';
import { assertSupported } from './contract/support.ts';
import { a3 } from './published/a3.ts';
import { anielloOffline } from './published/aniello-offline.ts';
import { anielloOnline } from './published/aniello-online.ts';
import { bss } from './published/bss.ts';
import { dStorm } from './published/d-storm.ts';
import { even } from './published/even.ts';
import { rStorm } from './published/r-storm.ts';
import { tStorm } from './published/t-storm.ts';
import { topStorm } from './published/top-storm.ts';
import { workload } from './published/workload.ts';

// biome-ignore format: one line to a scheduler
const ENTRIES: readonly Scheduler[] = [
  auto,
  even,
  workload,
  a3,
  bss,
  anielloOffline,
  anielloOnline,
  tStorm,
  rStorm,
  dStorm,
  topStorm,
];

/** Runs the named scheduler, after refusing whatever in the request it cannot honour. */
export function schedule(id: SchedulerId, model: Model): Steps<Placement> {
  const entry = ENTRIES.find((candidate) => candidate.id === id);
  if (!entry) {
    const detail = `There is no scheduler \`${id}\`. Use one of ${ENTRIES.map((known) => known.id).join(', ')}.`;
    throw new Refusal('unsupported-option', [{ pointer: '/scheduler', detail }]);
  }
  assertSupported(entry, model);
  // A scheduler may undo some of its work, or search several times, but its progress should not fall.
  let reached = 0;
  return mapProgress(entry.run(model), (progress) => {
    reached = Math.max(reached, progress);
    return reached;
  });
}

export const listSchedulers = (): SchedulerInfo[] => ENTRIES.map(describe);

function describe({ id, name, summary, citation, aspects, parameters, unsupported }: Scheduler): SchedulerInfo {
  return {
    id,
    name,
    summary,
    citation,
    aspects: {
      resourceAware: aspects.includes('resourceAware'),
      trafficAware: aspects.includes('trafficAware'),
      dynamic: aspects.includes('dynamic'),
      heterogeneous: aspects.includes('heterogeneous'),
      selfAdaptive: aspects.includes('selfAdaptive'),
      topologyAware: aspects.includes('topologyAware'),
      networkAware: aspects.includes('networkAware'),
    },
    parameters: SchedulerParameters.keyof()
      .options.filter((key) => key in parameters)
      .map((key) => ({
        name: key,
        description: SchedulerParameters.shape[key].description ?? '',
        default: parameters[key] ?? null,
      })),
    unsupported: { options: [...unsupported.options], constraints: [...unsupported.constraints] },
  };
}

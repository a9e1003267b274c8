import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { sum } from 'd3-array';
import { z } from 'zod';
import { observe } from '../../engine/index.ts';
import { Cluster } from '../../schemas/cluster.ts';
import type { Sample } from '../../schemas/observation.ts';
import { Assignments } from '../../schemas/plan-request.ts';
import { Topology } from '../../schemas/topology.ts';
import { Snapshot } from '../../schemas/traffic.ts';

const Phase = z.object({
  throughput: z.number(),
  nodeCpu: z.record(z.string(), z.number()),
  traffic: Snapshot.nullish(),
});

/** What this benchmark reads of a line of the Storm lab's `trials.jsonl`. */
const LabTrial = z.object({
  topology: z.string(),
  scheduler: z.string(),
  locality: z.boolean(),
  round: z.int(),
  assignments: Assignments,
  saturated: Phase,
  paced: Phase.extend({ latencyMs: z.number() }),
  request: z.object({ cluster: Cluster, topology: Topology }).optional(),
});
type LabTrial = z.infer<typeof LabTrial>;

export type PhaseName = 'saturated' | 'paced';

/** One placement, run once. */
export interface Trial {
  readonly topology: string;
  /** Trials of one job may teach each other. */
  readonly job: string;
  readonly scheduler: string;
  /** True for the placement under which the traffic was observed. It is learned from, but never scored. */
  readonly profiled: boolean;
  readonly saturated: Sample;
  readonly paced: Sample;
}

const jobOf = ({ topology, locality }: LabTrial): string => `${topology}${locality ? '' : ', no locality'}`;

/** Each trial is predicted from the traffic seen in `profilePhase` under Storm's default scheduler in its round. */
export function readTrials(path: string, profilePhase: PhaseName): Trial[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').filter(Boolean);
  const all = lines.map((line) => LabTrial.parse(JSON.parse(line)));
  return all.flatMap((trial) => {
    const same = all.filter((other) => jobOf(other) === jobOf(trial));
    const profile = same.find(({ scheduler, round }) => scheduler === 'default' && round === trial.round);
    const request = same.find((other) => other.request)?.request;
    const traffic = profile && trafficOf(profile[profilePhase]);
    if (!request || !traffic) return [];
    const { cluster, topology } = request;
    const placements = { current: profile.assignments, assignments: trial.assignments };
    // As the plug-in says of a topology with so few tuples pending.
    const run = { cluster, topology, traffic, ...placements, options: { spill: false } };
    const { saturated, paced } = trial;
    return {
      topology: trial.topology,
      job: jobOf(trial),
      scheduler: trial.scheduler,
      profiled: trial.scheduler === 'default',
      saturated: observe(run, { throughput: saturated.throughput, saturated: true, cores: coresOf(saturated) }, []),
      paced: observe(run, { throughput: paced.throughput, latencyMs: paced.latencyMs, cores: coresOf(paced) }, []),
    };
  });
}

/** The hooks report a few seconds. Their rates are brought to the mean of the whole phase, whose speed the others met. */
function trafficOf({ traffic, throughput }: z.infer<typeof Phase>): Snapshot | undefined {
  if (!traffic?.sourceRate) return undefined;
  const scale = throughput / traffic.sourceRate;
  const flows = traffic.flows?.map((flow) => ({ ...flow, rate: flow.rate * scale }));
  return { ...traffic, sourceRate: throughput, flows };
}

const coresOf = ({ nodeCpu }: z.infer<typeof Phase>): number => sum(Object.values(nodeCpu));

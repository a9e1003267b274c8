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
  locality: z.boolean().default(true),
  nodes: z.string().default('equal'),
  heap: z.string().default('fixed'),
  round: z.int(),
  assignments: Assignments,
  saturated: Phase,
  paced: Phase.extend({ latencyMs: z.number() }).optional(),
  /** Of the placement that was observed. Its traffic is that at saturation. */
  review: z.object({ request: z.object({ cluster: Cluster, topology: Topology, traffic: Snapshot }) }).optional(),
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
  readonly paced?: Sample;
}

function jobOf({ topology, locality, nodes, heap, scheduler }: LabTrial): string {
  const traits = [
    !locality && 'no locality',
    heap !== 'fixed' && `${heap} heap`,
    scheduler.endsWith('local-acks') && 'local acks',
  ];
  return [topology, nodes, ...traits].filter(Boolean).join(', ');
}

/** Each trial is predicted from the traffic seen in `profilePhase` under the observed placement of its job and round. */
export function readTrials(path: string, profilePhase: PhaseName): Trial[] {
  const bytes = readFileSync(path);
  const lines = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').filter(Boolean);
  const all = lines.map((line) => LabTrial.parse(JSON.parse(line)));
  return all.flatMap((trial) => {
    const profile = all.find((other) => other.review && jobOf(other) === jobOf(trial) && other.round === trial.round);
    // A lane on fewer workers than the topology asks for also has fewer ackers, and so is another job.
    if (!profile?.review || profile.assignments.length !== trial.assignments.length) return [];
    const { cluster, topology, traffic: atSaturation } = profile.review.request;
    const phase = profilePhase === 'paced' ? profile.paced : { ...profile.saturated, traffic: atSaturation };
    const traffic = phase && trafficOf(phase);
    if (!traffic) return [];
    const placements = { current: profile.assignments, assignments: trial.assignments };
    // As the plug-in says of a topology with so few tuples pending.
    const run = {
      cluster,
      topology: { ...topology, workers: undefined },
      traffic,
      ...placements,
      options: { spill: false },
    };
    const { saturated, paced } = trial;
    return {
      topology: trial.topology,
      job: jobOf(trial),
      scheduler: trial.scheduler,
      profiled: trial === profile,
      saturated: observe(run, { throughput: saturated.throughput, saturated: true, cores: coresOf(saturated) }, []),
      paced:
        paced && observe(run, { throughput: paced.throughput, latencyMs: paced.latencyMs, cores: coresOf(paced) }, []),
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

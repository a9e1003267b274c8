// The fields of Istio's DestinationRule that decide which replica gets a request.
import { z } from 'zod';
import { list, Metadata, map } from './objects.ts';

const LocalitySetting = z.object({
  enabled: z.boolean().nullish(),
  distribute: list(z.object({ from: z.string(), to: map(z.number()) })),
  failoverPriority: list(z.string()),
});
export type LocalitySetting = z.infer<typeof LocalitySetting>;

const TrafficPolicy = z
  .object({
    loadBalancer: z
      .object({ localityLbSetting: LocalitySetting.nullish(), zoneAwareLbSetting: z.object({}).nullish() })
      .nullish(),
    outlierDetection: z.object({}).nullish(),
    portLevelSettings: list(z.object({})),
  })
  .nullish();

export const DestinationRule = z.object({
  metadata: Metadata,
  spec: z.object({
    host: z.string(),
    exportTo: list(z.string()),
    workloadSelector: z.object({ matchLabels: map(z.string()) }).nullish(),
    trafficPolicy: TrafficPolicy,
    subsets: list(z.object({ labels: map(z.string()), trafficPolicy: TrafficPolicy })),
  }),
});
export type DestinationRule = z.infer<typeof DestinationRule>;

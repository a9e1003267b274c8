// The plan as the cluster keeps it, in a ConfigMap. The extender reads it there, and so does not need Berth.
import { z } from 'zod';
import { CommandError } from '../../cli/failure.ts';
import type { ConfigMap } from '../cluster/objects.ts';

export interface Layout {
  readonly id: string;
  /** By workload, then by node: how many pods. */
  readonly counts: ReadonlyMap<string, ReadonlyMap<string, number>>;
  /** By node. */
  readonly zones: ReadonlyMap<string, string>;
}

/** Where the plan is kept. Its key `plan` is written by `--apply`, and `steering` by the extender that has read it. */
export class PlanConfigMap {
  readonly path: string;
  readonly listPath: string;

  constructor(id: string) {
    const [, namespace, name] = /^([a-z\d][a-z\d-]*)\/([a-z\d][a-z\d.-]*)$/.exec(id) ?? [];
    if (!name) throw new CommandError('Write --config-map as namespace/name.');
    this.path = `/api/v1/namespaces/${namespace}/configmaps/${name}`;
    this.listPath = `/api/v1/namespaces/${namespace}/configmaps?fieldSelector=metadata.name%3D${name}`;
  }
}

const mapOf = <Value>(value: z.ZodType<Value>) =>
  z.record(z.string(), value).transform((entries) => new Map(Object.entries(entries)));

const Stored = z.object({ id: z.string(), counts: mapOf(mapOf(z.int().min(0))), zones: mapOf(z.string()) });

export const writeLayout = (layout: Layout): string =>
  JSON.stringify(layout, (_, value) => (value instanceof Map ? Object.fromEntries(value) : value));

/** Undefined if there is none, or it cannot be read. */
export function readLayout(configMap: ConfigMap | undefined): Layout | undefined {
  try {
    return Stored.parse(JSON.parse(configMap?.data.get('plan') ?? ''));
  } catch {
    return undefined;
  }
}

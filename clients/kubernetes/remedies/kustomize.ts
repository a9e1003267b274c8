// Writes the changes as a Kustomize component: a patch file for each, and the kustomization.yaml that lists them.
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groups } from 'd3-array';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { CommandError } from '../../cli/failure.ts';
import { writeOutput } from '../../cli/files.ts';
import { amount, counted } from '../../cli/numbers.ts';
import type { Inventory } from '../cluster/inventory.ts';
import { ownerOf } from '../cluster/workloads.ts';
import type { Change } from './changes.ts';

const HEADER = '# Written by `berth kube plan`. List this folder under `components` in your kustomization.\n';
const COMPONENT = { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component' };
/** Kubernetes reads YAML 1.1, where a bare `no` or `on` is a boolean. */
const YAML_OPTIONS = { version: '1.1', aliasDuplicateObjects: false } as const;

const Component = z.looseObject({ patches: z.array(z.looseObject({ path: z.string().optional() })).default([]) });

/** Encoded, since names from a file need not be as plain as those that the API server accepts. */
const fileOf = ({ namespace, kind, name, purpose }: Change): string =>
  encodeURIComponent(`${namespace}.${kind.toLowerCase()}.${name}.${purpose}.yaml`);

/** The names that several namespaces use, among `default` and those that `scope` lets Berth change. */
export function sharedNamesOf({ pods, services }: Inventory, scope: readonly string[] | undefined): Set<string> {
  const objects = [
    ...pods.map((pod) => ({ name: ownerOf(pod).name, namespace: pod.metadata.namespace })),
    ...services.map(({ metadata: { name, namespace } }) => ({ name, namespace })),
  ];
  const inScope = objects.filter(({ namespace }) => namespace === 'default' || scope?.includes(namespace) !== false);
  const shared = groups(inScope, ({ name }) => name).filter(
    ([, namesakes]) => new Set(namesakes.map(({ namespace }) => namespace)).size > 1,
  );
  return new Set(shared.map(([name]) => name));
}

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/**
 * A target is a regular expression. Components are applied before a kustomization sets its `namespace`, so objects
 * that state none are still in `default`. That is matched too, unless it could be another object.
 */
function targetOf({ kind, name, namespace }: Change, isShared: (name: string) => boolean): object {
  const namespaces = new Set(isShared(name) ? [namespace] : [namespace, 'default']);
  return { kind, name: literal(name), namespace: [...namespaces].map(literal).join('|') };
}

function commentOn({ monthlySaving, restarts, purpose }: Change): string {
  const money =
    monthlySaving && Math.abs(monthlySaving) >= 0.005
      ? `${monthlySaving > 0 ? 'Saves' : 'Costs'} ${amount(Math.abs(monthlySaving))} a month. `
      : '';
  const reason = purpose === 'spread' ? 'Keeps routing by zone from overloading a replica. ' : '';
  return `# ${money}${reason}Restarts ${restarts === 0 ? 'nothing' : counted(restarts, 'pod')}.\n`;
}

async function earlierComponent(path: string): Promise<z.infer<typeof Component>> {
  if (!existsSync(path)) return { ...COMPONENT, patches: [] };
  const text = await readFile(path, 'utf8');
  try {
    if (text.startsWith(HEADER.trimEnd())) return Component.parse(parse(text));
  } catch {
    throw new CommandError(`${path} is no longer a valid component. Mend it, or give --output another folder.`);
  }
  throw new CommandError(`${path} was not written by Berth. Give --output a folder of its own.`);
}

/** Earlier patches stay. Once merged they are no longer advised, and dropping them would undo them. */
export async function writeComponent(
  folder: string,
  changes: readonly Change[],
  isShared: (name: string) => boolean,
): Promise<void> {
  const path = join(folder, 'kustomization.yaml');
  const earlier = await earlierComponent(path);
  await mkdir(folder, { recursive: true }).catch((error) => {
    throw new CommandError(
      `Cannot make the folder ${folder}: ${error.code === 'EEXIST' ? 'it is a file' : error.message}.`,
    );
  });
  for (const change of changes)
    await writeOutput(join(folder, fileOf(change)), commentOn(change) + stringify(change.patch, YAML_OPTIONS));
  const files = new Set(changes.map(fileOf));
  const patches = [
    ...earlier.patches.filter((patch) => !files.has(patch.path ?? '')),
    ...changes.map((change) => ({ path: fileOf(change), target: targetOf(change, isShared) })),
  ];
  await writeOutput(path, HEADER + stringify({ ...COMPONENT, ...earlier, patches }, YAML_OPTIONS));
}

import type { Model, Resource } from '../model/model.ts';
import type { UsableNodes } from '../objective/usable-nodes.ts';

/**
 * The model with observed CPU as a resource, of which a node has `stretch` times what `maxUtilisation` allows. A task
 * that is over the limit on any node counts as just filling the largest.
 */
export function withUtilisationCap(model: Model, shape: UsableNodes, stretch = 1): Model {
  const capacity = model.nodes.cores.map((cores) => cores * model.settings.maxUtilisation * stretch);
  const largest = shape.nodes.reduce((most, node) => Math.max(most, capacity[node]), 0);
  const observed = model.snapshots.flatMap(({ cpu }): Resource[] =>
    cpu ? [{ name: 'observed cpu', demand: cpu.map((cores) => Math.min(cores, largest)), capacity }] : [],
  );
  return { ...model, resources: [...model.resources, ...observed] };
}

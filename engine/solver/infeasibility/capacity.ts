import { sum } from 'd3-array';
import type { Fault } from '../../../schemas/refusal.ts';
import type { ConfinedTasks } from '../../constraints/confined.ts';
import { amountOf, firstOf, MEMORY, type ProofContext } from '../../constraints/proof.ts';
import { exceeds, TOLERANCE } from '../../lib/tolerance.ts';
import { counted, figure, listed, quote } from '../../lib/words.ts';
import type { Resource } from '../../model/model.ts';

/** How many sizes of task the pigeonhole proof tries. */
const SIZES = 32;

/** The nodes are tried without the limit on workers first, so that it is blamed only when more workers could help. */
export function proveByCapacity(context: ProofContext, confined: ConfinedTasks): Fault | null {
  const { resources } = context.model;
  const byNodes = (within: ConfinedTasks): Fault | null =>
    firstOf(resources, (resource) => proveBySum(context, within, resource)) ??
    firstOf(resources, (resource) => proveByPieces(context, within, resource));
  return (
    proveByWorkerMemory(context, confined) ??
    firstOf(resources, (resource) => proveByLargestTask(context, confined, resource)) ??
    byNodes({ ...confined, workers: confined.nodes.length }) ??
    (confined.workers < Math.min(confined.nodes.length, confined.tasks.length) ? byNodes(confined) : null)
  );
}

function proveByWorkerMemory({ model }: ProofContext, { tasks, workers }: ConfinedTasks): Fault | null {
  const { workerMemoryMb: limit } = model;
  if (limit === Infinity) return null;
  const { memoryMb, ids } = model.tasks;
  const pointer = '/topology/workerMemoryMb';
  const largest = tasks.reduce((a, b) => (memoryMb[b] > memoryMb[a] ? b : a));
  if (exceeds(memoryMb[largest], limit)) {
    const detail = `Task ${quote(ids[largest])} reserves ${amountOf(MEMORY, memoryMb[largest])}, ${figure(memoryMb[largest] - limit)} more than a worker's ${figure(limit)}. Raise \`workerMemoryMb\`.`;
    return { pointer, detail };
  }
  const fix = `Raise \`workerMemoryMb\`, or ${workers < model.workerCount || workers === model.slots.count ? 'give the tasks more free slots' : 'allow more workers'}.`;
  const total = sum(tasks, (task) => memoryMb[task]);
  if (exceeds(total, workers * limit)) {
    const detail = `The memory that ${counted(tasks.length, 'task')} reserve, ${figure(total)} MB, is ${figure(total - workers * limit)} more than the ${figure(workers * limit)} of ${counted(workers, 'worker')}. ${fix}`;
    return { pointer, detail };
  }
  return firstOf(largestSizesOf(tasks, memoryMb), ({ size, count }) => {
    const room = workers * piecesIn(limit, size);
    const detail = `${count} tasks each reserve ${amountOf(MEMORY, size)} or more, and only ${room} such fit in ${counted(workers, 'worker')} of ${figure(limit)} MB: ${count - room} too few. ${fix}`;
    return count > room ? { pointer, detail } : null;
  });
}

function proveByLargestTask(
  { model }: ProofContext,
  { tasks, nodes }: ConfinedTasks,
  resource: Resource,
): Fault | null {
  const { demand, capacity } = resource;
  const task = tasks.reduce((a, b) => (demand[b] > demand[a] ? b : a));
  const most = nodes.reduce((largest, node) => Math.max(largest, capacity[node]), 0);
  if (!exceeds(demand[task], most)) return null;
  const detail = `Task ${quote(model.tasks.ids[task])} reserves ${amountOf(resource, demand[task])}, ${figure(demand[task] - most)} more than the ${figure(most)} free on the largest node that it may use. Reserve less, or add a larger node.`;
  return { pointer: '/cluster/nodes', detail };
}

function proveBySum(context: ProofContext, confined: ConfinedTasks, resource: Resource): Fault | null {
  const needed = sum(confined.tasks, (task) => resource.demand[task]);
  const free = sum(roomiest(confined, resource), (capacity) => capacity);
  if (!exceeds(needed, free)) return null;
  const detail = `${whoIn(context, confined)} reserve ${amountOf(resource, needed)}, ${figure(needed - free)} more than the ${figure(free)} free on ${whereOf(context, confined)}.`;
  return withFix(confined, detail);
}

function proveByPieces(context: ProofContext, confined: ConfinedTasks, resource: Resource): Fault | null {
  const capacities = roomiest(confined, resource);
  return firstOf(largestSizesOf(confined.tasks, resource.demand), ({ size, count }) => {
    const room = sum(capacities, (capacity) => piecesIn(capacity, size));
    if (count <= room) return null;
    const detail = `${count} tasks each reserve ${amountOf(resource, size)} or more, and only ${room} such ${room === 1 ? 'fits' : 'fit'} on ${whereOf(context, confined)}: ${count - room} too few.`;
    return withFix(confined, detail);
  });
}

/** The capacities of the largest nodes that the tasks' workers could be on. */
const roomiest = ({ nodes, workers }: ConfinedTasks, { capacity }: Resource): Float64Array =>
  Float64Array.from(nodes, (node) => capacity[node])
    .sort()
    .reverse()
    .subarray(0, workers);

const piecesIn = (capacity: number, size: number): number => Math.floor((capacity * (1 + 2 * TOLERANCE)) / size);

/** The largest sizes, each with the number of tasks that are at least as large. */
function largestSizesOf(tasks: readonly number[], demand: Float64Array): { size: number; count: number }[] {
  const sorted = Float64Array.from(tasks, (task) => demand[task])
    .sort()
    .reverse();
  const sizes: { size: number; count: number }[] = [];
  for (let at = 0; at < sorted.length && sorted[at] > 0 && sizes.length < SIZES; at++)
    if (sorted[at + 1] !== sorted[at]) sizes.push({ size: sorted[at], count: at + 1 });
  return sizes;
}

function whoIn({ model }: ProofContext, { tasks }: ConfinedTasks): string {
  return tasks.length === model.tasks.count
    ? 'The tasks'
    : `Tasks ${listed(tasks.map((task) => model.tasks.ids[task]))}`;
}

function whereOf({ model }: ProofContext, { nodes, workers }: ConfinedTasks): string {
  if (workers < nodes.length)
    return `the ${counted(workers, 'node')} with most, which is all that the workers can span`;
  return `${nodes.length === 1 ? 'node' : 'nodes'} ${listed(nodes.map((node) => model.nodes.ids[node]))}`;
}

function withFix({ nodes, workers }: ConfinedTasks, detail: string): Fault {
  return workers < nodes.length
    ? {
        pointer: '/topology/workers',
        detail: `${detail} Allow more workers, reserve less, or set \`options.partial\`.`,
      }
    : { pointer: '/cluster/nodes', detail: `${detail} Add capacity, reserve less, or set \`options.partial\`.` };
}

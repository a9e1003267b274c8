import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { dictionary, Id, Level, PositiveAmount, SlotNumber } from './primitives.ts';
import { TaskId } from './traffic.ts';

const soft = z.boolean().optional().describe('A soft rule may be broken, with a warning.');
const subject = { task: TaskId.optional(), component: Id.optional() };
const components = z.array(Id).max(LIMITS.tasks);
const HeapMb = z.int().min(1).max(1e9);
const nodeSelector = {
  labels: dictionary(
    z.union([z.string(), z.array(z.string())]),
    'A node matches when each label has the value, or one of the values.',
  ).optional(),
  nodes: z
    .array(Id)
    .max(LIMITS.nodes)
    .optional()
    .describe('A node matches when it is listed, and has the `labels` if any are given.'),
};

export const Constraint = z
  .discriminatedUnion('type', [
    z.strictObject({ type: z.literal('pin'), ...subject, node: Id, slot: SlotNumber.optional(), soft }).meta({
      id: 'PinConstraint',
      description: 'The task, or every task of the component, runs on this node, and in this slot if one is given.',
    }),
    z.strictObject({ type: z.literal('require'), ...subject, ...nodeSelector, soft }).meta({
      id: 'RequireConstraint',
      description: 'The task or component (by default every task) runs only on nodes that match.',
    }),
    z.strictObject({ type: z.literal('avoid'), ...subject, ...nodeSelector, soft }).meta({
      id: 'AvoidConstraint',
      description: 'The task or component (by default every task) runs on no node that matches.',
    }),
    z
      .strictObject({ type: z.literal('together'), components: components.min(1), within: Level.optional(), soft })
      .meta({
        id: 'TogetherConstraint',
        description: 'All tasks of these components share one worker, node (the default) or rack.',
      }),
    z.strictObject({ type: z.literal('apart'), components: components.min(2), over: Level.optional(), soft }).meta({
      id: 'ApartConstraint',
      description: 'No worker, node (the default) or rack holds tasks of two of these components.',
    }),
    z
      .strictObject({
        type: z.literal('spread'),
        component: Id,
        over: Level.optional(),
        max: z.int().min(1).optional().describe('The most of its tasks in one block.'),
        atLeast: z.int().min(1).optional().describe('The fewest blocks that hold one of its tasks.'),
        soft,
      })
      .meta({
        id: 'SpreadConstraint',
        description:
          'Spreads a component over workers, nodes (the default) or racks. Without `max` and `atLeast`, no block holds more than ' +
          'its tasks ÷ the blocks that it could use, rounded up.',
      }),
    z.strictObject({ type: z.literal('maxTasks'), perWorker: z.int().min(1), component: Id.optional(), soft }).meta({
      id: 'MaxTasksConstraint',
      description: 'No worker holds more tasks than this, counting only those of the component if one is given.',
    }),
    z
      .strictObject({
        type: z.literal('minHeap'),
        workerMb: HeapMb.describe('The least heap of a worker that holds any task.'),
        taskMb: HeapMb.optional().describe("What each task adds to its worker's heap. Default 128, as in Storm."),
        componentMb: dictionary(HeapMb, 'The same for the tasks of these components, in place of `taskMb`.').optional(),
        soft,
      })
      .meta({
        id: 'MinHeapConstraint',
        description: "Where a worker's heap is the sum of its tasks' heaps, no worker gets less than this.",
      }),
    z
      .strictObject({ type: z.literal('drain'), node: Id, soft })
      .meta({ id: 'DrainConstraint', description: 'No task runs on this node.' }),
    z
      .strictObject({
        type: z.literal('maxLink'),
        node: Id.optional(),
        mbps: PositiveAmount.optional(),
        utilisation: PositiveAmount.optional().describe('A fraction of `networkMbps`, in place of `mbps`.'),
        soft,
      })
      .meta({
        id: 'MaxLinkConstraint',
        description:
          'Caps what the node (by default every node) sends, and what it receives. Every flow needs `bytes`.',
      }),
    z.strictObject({ type: z.literal('failover'), soft }).meta({
      id: 'FailoverConstraint',
      description: 'Whichever one node is lost, its tasks fit in the room left on the others.',
    }),
  ])
  .meta({ id: 'Constraint' });
export type Constraint = z.infer<typeof Constraint>;

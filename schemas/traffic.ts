import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Amount, dictionary, Id, Level, PositiveAmount } from './primitives.ts';

/** Longer than an id, since a task's default id adds an index to its component's. */
export const TaskId = z
  .string()
  .min(1)
  .max(LIMITS.idLength + 8);

export const Routing = z.enum(['fixed', 'local', 'sticky']);
export type Routing = z.infer<typeof Routing>;

export const Within = z
  .union([Level, z.array(Level).min(1).max(3)])
  .describe('The block that a `sticky` sender keeps to, or several to try in turn, smallest first. Default `worker`.');
export type Within = z.infer<typeof Within>;

const Shares = z.array(Amount).max(LIMITS.tasks).optional();

export const Flow = z
  .strictObject({
    from: TaskId.describe('A task or a whole component.'),
    to: TaskId.describe('A task or a whole component.'),
    rate: Amount.describe('Messages a second, in all.'),
    bytes: Amount.optional().describe('The mean size of a message.'),
    fromShares: Shares.describe('A weight for each sending task. Equal by default.'),
    toShares: Shares.describe('A weight for each receiving task. Equal by default.'),
    routing: Routing.optional().describe('Whether placement changes who talks to whom. Default `fixed`: it does not.'),
    within: Within.optional(),
  })
  .meta({ id: 'Flow' });
export type Flow = z.infer<typeof Flow>;

const Matrix = z
  .strictObject({
    tasks: z.array(TaskId).max(LIMITS.tasks),
    rates: z
      .array(z.array(Amount))
      .describe('A row for each sender and a column for each receiver, in the order of `tasks`.'),
    bytes: Amount.optional().describe('The mean size of a message.'),
  })
  .describe('Traffic between tasks in dense form.');

export const Snapshot = z
  .strictObject({
    flows: z.array(Flow).max(LIMITS.flows).optional(),
    matrix: Matrix.optional(),
    cpu: dictionary(Amount, "Observed cores per task, by task or component. A task's own entry wins.").optional(),
    sourceRate: PositiveAmount.optional().describe(
      'Messages a second that entered the job while this was observed. Default: what its sources send.',
    ),
    localAcker: Id.optional().describe(
      "The component that confirms messages to their source, if each source uses the tasks of it in its own worker. The prediction then has every ack follow its message's source.",
    ),
  })
  .meta({ id: 'Snapshot' });
export type Snapshot = z.infer<typeof Snapshot>;

import { z } from 'zod';
import { LIMITS } from './limits.ts';
import { Amount, dictionary, Id, PositiveAmount, SlotNumber } from './primitives.ts';

const Busy = z
  .strictObject({
    slots: z.array(SlotNumber).max(LIMITS.slotsPerNode).optional().describe('The numbers of the slots that are taken.'),
    cores: Amount.optional(),
    memoryMb: Amount.optional(),
    resources: dictionary(Amount, 'Named resources that are taken.').optional(),
    observedCores: Amount.optional().describe(
      'The CPU that others are seen to use, within their `cores` or beyond. It counts towards overload and the prediction, and is never a hard limit.',
    ),
    sentMbps: Amount.optional().describe('What others send over the link. Like `observedCores`, never a hard limit.'),
    receivedMbps: Amount.optional().describe('What others receive over the link.'),
  })
  .describe('What other jobs hold. Limits and shares use what is left.');

export const Node = z
  .strictObject({
    id: Id,
    rack: Id.optional().describe('Its rack or zone. Nodes without one share a rack.'),
    slots: z.int().min(0).max(LIMITS.slotsPerNode).optional().describe('Worker slots, numbered from 0. Default 1.'),
    cores: PositiveAmount.optional().describe('May be fractional. Give it for all nodes or none.'),
    memoryMb: Amount.optional(),
    ghz: PositiveAmount.optional(),
    networkMbps: PositiveAmount.optional().describe('The speed of its link, in each direction.'),
    pricePerHour: Amount.optional().describe('In any one currency. Give it for all nodes or none.'),
    labels: dictionary(z.string().max(LIMITS.idLength), 'Matched by `require` and `avoid` constraints.').optional(),
    resources: dictionary(
      Amount,
      'Named capacities, such as `gpu`. A node has none of a resource that it does not list.',
    ).optional(),
    busy: Busy.optional(),
  })
  .meta({ id: 'Node' });
export type Node = z.infer<typeof Node>;

const Distances = z
  .strictObject({
    sameNode: Amount.optional().describe('Between workers of one node. Default 1.'),
    sameRack: Amount.optional().describe('Between nodes of one rack. Default 3.'),
    otherRack: Amount.optional().describe('Between racks. Default 6.'),
  })
  .describe('The cost of one message. The three never decrease.');

export const Cluster = z
  .strictObject({
    nodes: z.array(Node).min(1).max(LIMITS.nodes),
    distances: Distances.optional(),
    pricePerGb: Amount.optional().describe('The price of 10⁹ bytes between racks.'),
  })
  .meta({ id: 'Cluster' });
export type Cluster = z.infer<typeof Cluster>;

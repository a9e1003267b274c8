import { z } from 'zod';
import { Amount, PositiveAmount } from './primitives.ts';

export const Costs = z
  .object({
    workScale: PositiveAmount.describe('Multiplies the CPU that was observed or declared.'),
    workerHopCpuUs: Amount.describe('CPU for a message that leaves its worker, both ends together.'),
    byteCpuNs: Amount.describe('The same for each of its bytes.'),
    nodeHopCpuUs: Amount.describe('Further CPU when it leaves its node too.'),
    workerCores: Amount.describe('CPU that a worker spends on being connected to many others, whatever the rate.'),
    idleCores: Amount.describe('CPU that a task spends polling on an idle node. It falls to 0 as the node fills.'),
    flushCores: Amount.describe('The same for a worker’s sending to others, in small batches while it has time.'),
    linkScale: Amount.describe('Bytes on a link for each byte of a message.'),
    handOffMs: Amount.describe('The delay of passing a message to any task.'),
    workerHopMs: Amount.describe('Further delay when it leaves its worker.'),
    nodeHopMs: Amount.describe('Further delay when it leaves its node.'),
    rackHopMs: Amount.describe('Further delay when it leaves its rack.'),
    turnMs: Amount.describe('How long a thread that is handed a message waits for a core, on a half-busy node of one.'),
    variability: Amount.describe("Kingman's factor: 1 for random arrivals and service times."),
  })
  .meta({ id: 'Costs' });
export type Costs = z.infer<typeof Costs>;

const PastError = z
  .object({
    observations: z.int(),
    median: z.number().describe('Of |predicted ÷ measured − 1|.'),
    worst: z.number(),
  })
  .nullable();

const Fit = z.object({
  observations: z.int().describe('How many observations bear on this figure.'),
  spread: PositiveAmount.describe('The interval runs from the figure ÷ spread to the figure × spread.'),
  pastError: PastError.describe('Of predictions made before anything was observed of their placement.'),
});

export const Calibration = z
  .object({ costs: Costs, throughput: Fit, latency: Fit })
  .meta({ id: 'Calibration', description: "Per-hop costs fitted to a job's observations." });
export type Calibration = z.infer<typeof Calibration>;

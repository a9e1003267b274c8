import { z } from 'zod';

export const ServiceLimits = z
  .object({
    bodyBytes: z.int().describe('A request body, both as sent and after gzip. Stored inputs that it names count too.'),
    bytesInHand: z
      .int()
      .describe("All bodies and unread answers that one process or isolate holds. A tenant's may take about half."),
    nesting: z.int().describe('How deep arrays and objects may nest.'),
    tasks: z.int(),
    flows: z.int(),
    nodes: z.int(),
    memoryMb: z.int().describe('The memory that one computation may need.'),
    seconds: z.int().describe('The time that one computation may take.'),
    inlineSize: z
      .int()
      .nullable()
      .describe('A run with more tasks plus flows than this is queued, even if not asked to be. Null: none is.'),
    queueDepth: z.int().describe("A tenant's unfinished runs, and its requests that wait for a planning thread."),
    jobs: z.int().describe("A tenant's registered jobs."),
    requestsPerMinute: z.int().nullable().describe('For each API key. Null: no limit.'),
  })
  .meta({ id: 'ServiceLimits' });
export type ServiceLimits = z.infer<typeof ServiceLimits>;

// The files that Berth reads and writes, and the options that settle what a file leaves open.
import { z } from 'zod';
import { Id } from './primitives.ts';

const FORMAT = "The file's format. `auto` tells it from the content.";

const decimal = z
  .enum(['point', 'comma'])
  .optional()
  .describe('The decimal mark of a table, where a number such as 1,234 could be read both ways.');

const encoding = z
  .string()
  .max(40)
  .optional()
  .describe(
    "The file's character encoding, such as shift_jis or windows-1251. Default: Unicode, or else Windows-1252.",
  );

export const TrafficFileOptions = z.strictObject({
  format: z
    .enum([
      'auto',
      'json',
      'yaml',
      'csv',
      'edges',
      'matrix',
      'prometheus',
      'jaeger',
      'metis',
      'matrix-market',
      'open-mpi',
    ])
    .optional()
    .describe(`${FORMAT} \`csv\` is either kind of table, \`edges\` or \`matrix\`.`),
  encoding,
  decimal,
  seconds: z
    .number()
    .min(1e-6)
    .max(1e10)
    .optional()
    .describe('The time that the counts in the file cover. They are divided by it.'),
  from: Id.optional().describe('The column that names the sender, or its Prometheus labels, with commas between.'),
  to: Id.optional().describe('The column that names the receiver, or its Prometheus labels, with commas between.'),
  rate: Id.optional().describe('The column that holds the traffic.'),
  countRows: z.boolean().optional().describe('Each row of the table is one message, as in a log of calls.'),
  metric: Id.optional().describe('The Prometheus metric that holds the traffic.'),
  sender: Id.optional().describe("Whose metrics these are, where they do not say, as a Linkerd proxy's own do not."),
  clusterName: Id.optional().describe('The cluster whose series to read, where one Prometheus holds several.'),
  unit: z
    .enum(['messages', 'bytes'])
    .optional()
    .describe('What the numbers count, where the file does not say. Default `messages`.'),
  reporter: z
    .enum(['source', 'destination'])
    .optional()
    .describe('Whose count to take where both ends of a flow report it. Default `source`.'),
  values: z
    .enum(['rates', 'totals'])
    .optional()
    .describe("Whether Prometheus's values are rates or running totals. Default: told from their names and course."),
});
export type TrafficFileOptions = z.infer<typeof TrafficFileOptions>;

export const ClusterFileOptions = z.strictObject({
  format: z.enum(['auto', 'json', 'yaml', 'csv', 'storm-ui', 'hostfile']).optional().describe(FORMAT),
  encoding,
  decimal,
  ignoreUsed: z.boolean().optional().describe('Treat as free what the file shows to be in use.'),
});
export type ClusterFileOptions = z.infer<typeof ClusterFileOptions>;

export const TopologyFileOptions = z.strictObject({
  format: z.enum(['auto', 'json', 'yaml', 'flux', 'storm-ui']).optional().describe(FORMAT),
  encoding,
});
export type TopologyFileOptions = z.infer<typeof TopologyFileOptions>;

export const PlanFormat = z.enum(['json', 'csv', 'dot', 'metis', 'rankfile']);
export type PlanFormat = z.infer<typeof PlanFormat>;

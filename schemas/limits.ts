/** The largest request that any runtime accepts. A deployment may set lower limits, never higher. */
export const LIMITS = {
  tasks: 200_000,
  flows: 1_000_000,
  /** The tasks at both ends of every flow, summed: what one pass over the traffic costs. */
  flowEnds: 20_000_000,
  nodes: 10_000,
  slotsPerNode: 1_024,
  slots: 200_000,
  snapshots: 24,
  batchJobs: 500,
  constraints: 10_000,
  /** The tasks that each constraint names or covers, summed. */
  constrainedTasks: 20_000_000,
  namedResources: 16,
  idLength: 256,
  /** Keeps every sum and product of users' numbers finite. */
  magnitude: 1e18,
  /** And every quotient. A smaller number, such as a moving average that has decayed for hours, is read as 0. */
  leastMagnitude: 1e-30,
} as const;

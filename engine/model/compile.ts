import type { PlanRequest } from '../../schemas/plan-request.ts';
import { Refusal } from '../../schemas/refusal.ts';
import { estimateFlows, SOURCE_RATE } from './estimate-flows.ts';
import { Findings } from './findings.ts';
import { DEFAULT_IMBALANCE, DEFAULT_UTILISATION, type Model, type Settings } from './model.ts';
import { readCluster } from './read-cluster.ts';
import { readCurrent } from './read-current.ts';
import { chargesForBytes, checkGoalInputs, checkGoalPlacement, readPrices } from './read-goal.ts';
import { readJob } from './read-job.ts';
import { readResources } from './read-resources.ts';
import { readRules } from './read-rules.ts';
import { readTraffic, requireBytes, type TrafficContext } from './read-traffic.ts';
import { refuseIfTooLarge, snapshotsOf } from './size.ts';

/** Compiles a request that has passed its schema. Throws a `Refusal` that lists everything else wrong with it. */
export function compile(request: PlanRequest): Model {
  const { cluster, topology, traffic, constraints = [], current } = request;
  if (!topology && !traffic)
    throw new Refusal('invalid-request', [
      { pointer: '/topology', detail: 'There is nothing to place. Give `topology`, `traffic` or both.' },
    ]);
  refuseIfTooLarge(request);
  const findings = new Findings();
  const compiled = readCluster(request, findings);
  const job = readJob(request, findings);
  const settings = readSettings(request, findings);
  const workerCount = Math.min(topology?.workers ?? Infinity, compiled.slots.count, job.tasks.count);
  const weighBytes = settings.objective === 'bytes';
  const linkRule = constraints.some(({ type }) => type === 'maxLink') ? 'A `maxLink` constraint' : null;
  const priced = settings.goal === 'price' && chargesForBytes(request) ? '`pricePerGb`' : null;
  const bytesNeededBy = weighBytes ? 'The objective "bytes"' : (linkRule ?? priced);
  const flows = readSnapshots(request, { job, findings, weighBytes, bytesNeededBy });
  checkGoalInputs(request, flows.snapshots, findings);
  const rules = readRules(constraints, { job, cluster: compiled, givenNodes: cluster.nodes, workerCount, findings });
  const model: Model = {
    tasks: job.tasks,
    components: job.components,
    streams: job.streams,
    nodes: compiled.nodes,
    slots: compiled.slots,
    levelCosts: compiled.levelCosts,
    prices: readPrices(request, findings),
    calibration: request.calibration ?? null,
    workerCount,
    workerMemoryMb: topology?.workerMemoryMb ?? Infinity,
    resources: readResources(request, job, compiled.nodes, findings),
    ...flows,
    rules,
    drains: compiled.drains,
    current: current
      ? readCurrent(current, rules, { job, cluster: compiled, givenNodes: cluster.nodes, findings })
      : null,
    settings,
    warnings: findings.warnings,
  };
  findings.refuseIfFaulty();
  return model;
}

function readSnapshots(
  request: PlanRequest,
  context: TrafficContext,
): Pick<Model, 'snapshots' | 'estimated' | 'estimatedFlows'> {
  const { topology, traffic } = request;
  const { job, findings } = context;
  if (traffic || !topology) {
    const snapshots = snapshotsOf(request).map((snapshot, index) =>
      readTraffic(snapshot, Array.isArray(traffic) ? `/traffic/${index}` : '/traffic', context),
    );
    if (job.streams.length > 0 && snapshots.every(({ pairs, flows }) => pairs.count + flows.length === 0))
      findings.warn(
        'no-traffic',
        'The traffic has no messages, so every placement costs 0. Leave `traffic` out to estimate rates from the streams.',
        [],
      );
    return { snapshots, estimated: false, estimatedFlows: [] };
  }
  topology.streams?.forEach(({ bytes }, index) => {
    requireBytes(bytes, `/topology/streams/${index}`, context);
  });
  const estimatedFlows = estimateFlows(topology, job);
  if (estimatedFlows.length > 0)
    findings.warn(
      'estimated-traffic',
      `No traffic was given, so rates are estimated from the streams, with each source emitting ${SOURCE_RATE} messages a second. Observed traffic gives a better plan.`,
      [],
    );
  const snapshot = readTraffic({ flows: estimatedFlows }, '/topology', { ...context, bytesNeededBy: null });
  return { snapshots: [snapshot], estimated: true, estimatedFlows };
}

function readSettings({ options = {}, current }: PlanRequest, findings: Findings): Settings {
  for (const name of ['maxMoves', 'maxRestarts', 'budgets'] as const)
    if (options[name] !== undefined && !current)
      findings.fault(
        `/options/${name}`,
        `\`${name}\` counts changes to \`current\`. Give \`current\`, or leave it out.`,
      );
  const { goal = 'traffic', placement = 'spread', imbalance = goal === 'traffic' ? DEFAULT_IMBALANCE : null } = options;
  checkGoalPlacement(options, findings);
  return {
    goal,
    imbalance,
    seed: options.seed ?? 1,
    effort: options.effort ?? 'default',
    placement: placement === 'spread' && goal !== 'traffic' ? 'byGoal' : placement,
    objective: options.objective ?? 'messages',
    maxUtilisation: options.maxUtilisation ?? DEFAULT_UTILISATION,
    maxSkew: options.maxSkew ?? 2,
    spill: options.spill ?? true,
    partial: options.partial ?? false,
    maxMoves: options.maxMoves ?? Infinity,
    maxRestarts: options.maxRestarts ?? Infinity,
    freeRestarts: Infinity,
    slack: options.slack ?? 0.1,
    minGain: options.minGain ?? 0.05,
    budgets: options.budgets ?? [],
    parameters: options.parameters ?? {},
  };
}

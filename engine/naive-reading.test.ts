import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Evaluation } from '../schemas/plan.ts';
import { EvaluationRequest } from '../schemas/plan-request.ts';
import { check } from './check/check.ts';
import { evaluate } from './index.ts';
import { taskTraffic } from './measure/traffic.ts';
import { compile } from './model/compile.ts';
import { LEVELS } from './model/network.ts';
import { readAssignments } from './model/read-assignments.ts';
import { arbitraryPlaced, EVERYTHING, seeded } from './testing/arbitraries.ts';
import { naiveBrokenRules, naiveChanges, naiveViolations } from './testing/naive-limits.ts';
import {
  allMessages,
  crosses,
  naiveCost,
  naiveImbalance,
  type Placed,
  snapshotsOf,
  sum,
} from './testing/naive-traffic.ts';

const withTraffic = (request: Placed): Placed => ({
  ...request,
  traffic: request.traffic ?? { flows: [...compile(request).estimatedFlows] },
});

const offDrainedNodes = ({ constraints = [], assignments }: Placed) =>
  !constraints.some(
    (rule) => rule.type === 'drain' && !rule.soft && assignments.some(({ node }) => node === rule.node),
  );

const placements = arbitraryPlaced(EVERYTHING).map(withTraffic);

function expectClose(actual: number, expected: number) {
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-7 * Math.max(1, Math.abs(expected)));
}

describe('beside a reading that expands every pair', () => {
  it('gives the same cost, rates and imbalance, in an answer that fits its schema', () => {
    const property = fc.property(placements, (request) => {
      const evaluation = Evaluation.parse(evaluate(EvaluationRequest.parse(request)));
      const { cost, imbalance, interWorkerRate, interNodeRate, interRackRate } = evaluation.metrics;
      expectClose(cost, naiveCost(request));
      expectClose(imbalance, naiveImbalance(request, evaluation.workers));
      const messages = snapshotsOf(request).flatMap((snapshot) => allMessages(request, snapshot));
      for (const [level, rate] of [interWorkerRate, interNodeRate, interRackRate].entries()) {
        const crossing = messages.filter((message) => crosses(request, message, LEVELS[level]));
        expectClose(rate, sum(crossing.map((message) => message.rate)) / snapshotsOf(request).length);
      }
    });
    fc.assert(property, seeded(200));
  });

  it('gives each task the same traffic at each level', () => {
    const property = fc.property(arbitraryPlaced({ maxComponents: 2 }).map(withTraffic), (request) => {
      const model = compile(request);
      const slotOf = readAssignments(model, request.cluster.nodes, request.assignments);
      const { sent, received } = taskTraffic(model, slotOf, model.snapshots[0], 'messages');
      const messages = allMessages(request, snapshotsOf(request)[0]);
      for (const [task, id] of model.tasks.ids.entries())
        for (const [end, volume] of [
          ['from', sent],
          ['to', received],
        ] as const) {
          const own = messages.filter((message) => message[end] === id);
          expectClose(volume.all[task], sum(own.map(({ rate }) => rate)));
          for (const [i, level] of LEVELS.entries())
            expectClose(volume.crossing[i][task], sum(own.map((one) => (crosses(request, one, level) ? one.rate : 0))));
        }
    });
    fc.assert(property, seeded(150));
  });

  it('finds the same hard limits and soft rules broken', () => {
    const seen = new Set<string>();
    const property = fc.property(placements.filter(offDrainedNodes), (request) => {
      const model = compile(request);
      const checked = check(model, readAssignments(model, request.cluster.nodes, request.assignments));
      const pointers = new Set(checked.violations.map(({ pointer }) => pointer));
      expect([...pointers].sort()).toEqual(naiveViolations(request).sort());
      expect(checked.brokenSoftRules.map(({ pointer }) => pointer)).toEqual(naiveBrokenRules(request, true));
      for (const { code, pointer } of checked.violations)
        seen.add(code === 'rule' ? `${request.constraints?.[Number(pointer.slice(-1))].type}` : code);
    });
    fc.assert(property, seeded(600));
    const rules = [
      'pin',
      'require',
      'avoid',
      'together',
      'apart',
      'spread',
      'maxTasks',
      'minHeap',
      'maxLink',
      'failover',
    ];
    expect(seen).toEqual(new Set([...rules, 'workers', 'capacity', 'worker-memory', 'budget']));
  });

  it('counts the same moves and restarts', () => {
    const replanned = placements.filter((request) => request.current !== undefined && offDrainedNodes(request));
    const property = fc.property(replanned, (request) => {
      const { moves, forcedMoves, restarts } = naiveChanges(request);
      const evaluation = evaluate(request);
      expect(evaluation.metrics).toMatchObject({ moves, forcedMoves, workersRestarted: restarts });
      expect(evaluation.moves).toHaveLength(moves);
    });
    fc.assert(property, seeded(100));
  });
});

import type { Random } from '../../lib/random.ts';
import { NODE, RACK } from '../../model/network.ts';
import type { SearchState } from '../problem/search-state.ts';

/** Out of 256 proposals. The rest name a partner's own worker. */
const ANYWHERE = 12;
const SAME_NODE = 56;
const SAME_RACK = 20;

/** A worker that the unit may gain by joining: mostly a partner's, or one near it. */
export function proposeWorker(state: SearchState, unit: number, random: Random): number {
  const { problem } = state;
  const { hierarchy } = problem;
  const bits = random.bits();
  const where = bits & 255;
  if (state.replanning && (bits & 0x300) === 0) {
    const { start, column } = problem.homes;
    const home = column[start[unit] + random.below(start[unit + 1] - start[unit])];
    if (home < hierarchy.workers && home !== state.workerOf[unit]) return home;
  }
  if (where < ANYWHERE || problem.strength[unit] === 0) return random.below(hierarchy.workers);
  const worker = state.workerOf[drawPartner(state, unit, random)];
  if (where >= ANYWHERE + SAME_NODE + SAME_RACK) return worker;
  const near = hierarchy.workersIn[hierarchy.blockAt(worker, where < ANYWHERE + SAME_NODE ? NODE : RACK)];
  return near[((bits >>> 10) * near.length) >>> 20];
}

/** A unit that this one talks to, mostly by weight. The unit must have traffic. */
export function drawPartner({ problem }: SearchState, unit: number, random: Random): number {
  const { pairs, shares, flows, unitsOfEnd } = problem;
  const ends = shares.start[unit + 1] - shares.start[unit];
  if (ends === 0 || random.fraction() * problem.strength[unit] >= problem.flowStrength[unit]) {
    const bits = random.bits();
    const entry = pairs.start[unit] + ((((bits >>> 2) / 0x10000000) * (pairs.start[unit + 1] - pairs.start[unit])) | 0);
    return (bits & 3) === 0 ? pairs.column[entry] : problem.drawnPartner[entry];
  }
  const end = shares.column[shares.start[unit] + random.below(ends)];
  const entry = flows.ofEnd.start[end] + random.below(flows.ofEnd.start[end + 1] - flows.ofEnd.start[end]);
  const flow = (random.bits() & 3) === 0 ? flows.ofEnd.column[entry] : flows.drawnOfEnd[entry];
  const opposite = flows.from[flow] + flows.to[flow] - end;
  return unitsOfEnd.column[
    unitsOfEnd.start[opposite] + random.below(unitsOfEnd.start[opposite + 1] - unitsOfEnd.start[opposite])
  ];
}

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sum } from 'd3-array';
import { execaSync } from 'execa';
import { type Graph, totalLoad } from '../../engine/solver/partition/graph.ts';

/** The peers take whole numbers and add them in 32 bits, so loads and weights are each scaled to this sum. */
const INTEGER_TOTAL = 1e8;
const TIMEOUT_MS = 300_000;

export interface Answer {
  readonly partOf: Int32Array;
  /** The program's own wall time, without writing its input. */
  readonly ms: number;
}

/** `shares` sum to 1. Null when the program cannot take the problem, or fails on it. */
export type Partitioner = (graph: Graph, shares: number[], imbalance: number) => Answer | null;

export function isInstalled(program: string): boolean {
  return execaSync(program, ['--help'], { stdio: 'ignore', reject: false }).code === undefined;
}

export function metis(method: 'kway' | 'rb', seed: number): Partitioner {
  return (graph, shares, imbalance) => {
    // The last share is left out: METIS gives it the rest, and refuses a list that rounds to more than 1.
    const targets = shares.slice(0, -1).map((share, part) => `${part}=${share.toFixed(9)}\n`);
    const tolerance = Math.max(1, Math.floor(1000 * imbalance));
    const flags = [`-ptype=${method}`, `-seed=${seed}`, `-ufactor=${tolerance}`, '-tpwgts=targets'];
    const files = { graph: inMetisFormat(graph), targets: targets.join('') };
    return call(['gpmetis', ...flags, 'graph', String(shares.length)], files, `graph.part.${shares.length}`);
  };
}

export const kahipStrong: Partitioner = (graph, shares, imbalance) => {
  if (Math.max(...shares) > Math.min(...shares) * (1 + 1e-9)) return null;
  const flags = [`--k=${shares.length}`, `--imbalance=${100 * imbalance}`, '--preconfiguration=strong', '--seed=1'];
  return call(['kaffpa', 'graph', ...flags, '--output_filename=parts'], { graph: inMetisFormat(graph) }, 'parts');
};

export function inMetisFormat(graph: Graph): string {
  const { size, edgeEnds, firstEdge, neighbours, weights, loads } = graph;
  const totalWeight = sum(weights.subarray(0, edgeEnds));
  const scaled = (value: number, total: number): number => Math.round((value / total) * INTEGER_TOTAL) || 1;
  const load = totalLoad(graph);
  const lines = [`${size} ${edgeEnds / 2} 011`];
  for (let vertex = 0; vertex < size; vertex++) {
    const fields = [scaled(loads[vertex], load)];
    for (let edge = firstEdge[vertex]; edge < firstEdge[vertex + 1]; edge++) {
      fields.push(neighbours[edge] + 1, scaled(weights[edge], totalWeight));
    }
    lines.push(fields.join(' '));
  }
  return `${lines.join('\n')}\n`;
}

function call([program, ...flags]: string[], files: Record<string, string>, answerFile: string): Answer | null {
  const cwd = mkdtempSync(join(tmpdir(), 'berth-peer-'));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
    const start = performance.now();
    const outcome = execaSync(program, flags, { cwd, stdio: 'ignore', timeout: TIMEOUT_MS, reject: false });
    const ms = performance.now() - start;
    if (!outcome.failed) {
      return { partOf: Int32Array.from(readFileSync(join(cwd, answerFile), 'ascii').trim().split('\n'), Number), ms };
    }
    console.error(outcome.shortMessage);
    return null;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

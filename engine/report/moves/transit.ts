import { exceeds } from '../../lib/tolerance.ts';
import { NOWHERE, type Resource } from '../../model/model.ts';

export interface NodeMoves {
  readonly resources: readonly Resource[];
  readonly nodeCount: number;
  /** By task: its node before and after, or NOWHERE. */
  readonly from: Int32Array;
  readonly to: Int32Array;
}

/** What each node holds part of the way from one placement to another. */
export class Transit {
  readonly moves: NodeMoves;
  /** By resource, then by node. */
  private readonly used: Float64Array[];

  constructor(moves: NodeMoves, used?: Float64Array[]) {
    const { resources, nodeCount, from } = moves;
    this.moves = moves;
    this.used = used ?? resources.map(() => new Float64Array(nodeCount));
    if (!used) for (let task = 0; task < from.length; task++) this.add(task, from[task], 1);
  }

  copy(): Transit {
    const used = this.used.map((amounts) => amounts.slice());
    return new Transit(this.moves, used);
  }

  /** Whether the task's new node has room for it now. */
  fits(task: number): boolean {
    const { resources, to } = this.moves;
    for (let i = 0; i < resources.length; i++) {
      const { demand, capacity } = resources[i];
      if (demand[task] > 0 && exceeds(this.used[i][to[task]] + demand[task], capacity[to[task]])) return false;
    }
    return true;
  }

  isOverfull(node: number): boolean {
    return this.moves.resources.some(({ capacity }, i) => exceeds(this.used[i][node], capacity[node]));
  }

  /** Makes the task's move, or with -1 takes it back. */
  move(task: number, direction: 1 | -1 = 1): void {
    this.add(task, this.moves.from[task], -direction);
    this.add(task, this.moves.to[task], direction);
  }

  add(task: number, node: number, times: number): void {
    const { resources } = this.moves;
    if (node === NOWHERE) return;
    for (let i = 0; i < resources.length; i++) this.used[i][node] += times * resources[i].demand[task];
  }
}

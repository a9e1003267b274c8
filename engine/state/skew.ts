import type { Model } from '../model/model.ts';
import { blocksOf } from '../model/network.ts';
import { listsByTask } from '../model/task-range.ts';
import { FlowSkew } from './flow-skew.ts';

interface TrackedFlow {
  readonly skew: FlowSkew;
  /** What the total holds of it. */
  counted: number;
  isStale: boolean;
}

/** The skew excess of all `sticky` flows. Reading it visits only those that moves have touched since. */
export class SkewTracker {
  readonly any: boolean;
  private readonly entriesOf: (readonly TrackedFlow[])[];
  private readonly stale: TrackedFlow[] = [];
  private total = 0;
  /** Counted so that the total is exactly 0 when no flow is skewed. */
  private skewed = 0;

  constructor(model: Model) {
    const { snapshots, settings, tasks } = model;
    const blocks = blocksOf(model);
    const entries = snapshots
      .flatMap(({ flows }) => flows.filter((flow) => flow.routing === 'sticky'))
      .map((flow) => ({
        skew: new FlowSkew(flow, blocks, settings.maxSkew),
        counted: 0,
        isStale: false,
      }));
    this.any = entries.length > 0;
    this.entriesOf = listsByTask(tasks.count, entries, ({ skew }) => [skew.flow.from, skew.flow.to]);
  }

  move(task: number, from: number, to: number): void {
    for (const entry of this.entriesOf[task]) {
      entry.skew.move(task, from, to);
      if (!entry.isStale) this.stale.push(entry);
      entry.isStale = true;
    }
  }

  excess(): number {
    for (let entry = this.stale.pop(); entry; entry = this.stale.pop()) {
      const excess = entry.skew.excess();
      this.skewed += Math.sign(excess) - Math.sign(entry.counted);
      this.total = this.skewed === 0 ? 0 : this.total + excess - entry.counted;
      entry.counted = excess;
      entry.isStale = false;
    }
    return this.total;
  }
}

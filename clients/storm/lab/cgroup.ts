import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const ROOT = '/sys/fs/cgroup';
const UNIFIED = existsSync(join(ROOT, 'cgroup.controllers'));
/** Short, so that a node that has spent its quota is not stopped for long. */
export const PERIOD_MICROS = 10_000;
const REMOVE_TIMEOUT_MS = 20_000;

/** A share of the CPU that outranks the rest of the machine, so that other work takes only what it leaves. */
export class Cgroup {
  private readonly limits: string;
  private readonly accounts: string;

  constructor(name: string) {
    this.limits = join(ROOT, UNIFIED ? '' : 'cpu', name);
    this.accounts = join(ROOT, UNIFIED ? '' : 'cpuacct', name);
  }

  /** A process joins by writing its id to each. */
  get memberFiles(): string[] {
    return [...new Set([this.limits, this.accounts])].map((folder) => join(folder, 'cgroup.procs'));
  }

  get members(): number[] {
    return readFileSync(join(this.limits, 'cgroup.procs'), 'utf8').split('\n').filter(Boolean).map(Number);
  }

  /** `weight` is from 0 to 1, and sets it against the lab's other groups. */
  create(weight: number): void {
    for (const folder of [this.limits, this.accounts]) mkdirSync(folder, { recursive: true });
    if (UNIFIED) this.set('cpu.weight', 10_000 * weight);
    else this.set('cpu.shares', 100_000 * weight);
  }

  limit(cores: number): void {
    const quota = Math.round(cores * PERIOD_MICROS);
    if (UNIFIED) {
      this.set('cpu.max', `${quota} ${PERIOD_MICROS}`);
    } else {
      this.set('cpu.cfs_period_us', PERIOD_MICROS);
      this.set('cpu.cfs_quota_us', quota);
    }
  }

  cpuSeconds(): number {
    if (!UNIFIED) return Number(readFileSync(join(this.accounts, 'cpuacct.usage'), 'utf8')) / 1e9;
    return Number(/usage_usec (\d+)/.exec(readFileSync(join(this.accounts, 'cpu.stat'), 'utf8'))?.[1]) / 1e6;
  }

  /** A cgroup is busy until the kernel has ended its last member. */
  async remove(): Promise<void> {
    const deadline = performance.now() + REMOVE_TIMEOUT_MS;
    for (const folder of [this.limits, this.accounts]) {
      while (existsSync(folder)) {
        try {
          rmdirSync(folder);
        } catch (error) {
          if (performance.now() > deadline) throw error;
          await sleep(200);
        }
      }
    }
  }

  private set(file: string, value: string | number): void {
    writeFileSync(join(this.limits, file), String(value));
  }
}

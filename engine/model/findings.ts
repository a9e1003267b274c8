import type { Warning } from '../../schemas/plan.ts';
import { type Fault, Refusal } from '../../schemas/refusal.ts';
import { quote, warning } from '../lib/words.ts';
import { nearestName } from './nearest-name.ts';

const MOST_FAULTS = 100;
/** Each suggestion reads every name, so a request that is wrong throughout gets only a few. */
const MOST_SUGGESTIONS = 10;

/** Collects the faults of a request, so that its sender learns of them all at once, and its warnings. */
export class Findings {
  readonly warnings: Warning[] = [];
  private readonly faults: Fault[] = [];
  private readonly unknownNames = new Set<string>();

  fault(pointer: string, detail: string): void {
    this.faults.push({ pointer, detail });
    if (this.faults.length >= MOST_FAULTS) this.refuseIfFaulty();
  }

  /** `what` is the kind of thing that the name should have been, such as "node". Only its first use is a fault. */
  unknown(pointer: string, what: string, name: string, known: Iterable<string>): void {
    const key = `${what} ${quote(name)}`;
    if (this.unknownNames.has(key)) return;
    this.unknownNames.add(key);
    const nearest = this.unknownNames.size <= MOST_SUGGESTIONS ? nearestName(name, known) : null;
    const fix = nearest === null ? `Use the id of a ${what} of this request.` : `Did you mean ${quote(nearest)}?`;
    this.fault(pointer, `There is no ${key}. ${fix}`);
  }

  warn(code: string, detail: string, subjects: readonly string[]): void {
    if (this.warnings.some((known) => known.detail === detail)) return;
    this.warnings.push(warning(code, detail, subjects));
  }

  refuseIfFaulty(): void {
    if (this.faults.length > 0) throw new Refusal('invalid-request', this.faults);
  }
}

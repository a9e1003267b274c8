// The rows and columns in which a spreadsheet sums up the others.
import type { Source } from '../input/source.ts';

const WORDS =
  '(?:grand |sub-? ?)?totals?|sum|average|summe|gesamt(?:summe|ergebnis)?|somme|total g[ée]n[ée]ral|totale|totaal|' +
  'suma|summa|razem|итого|всего|合计|总计|合計|総計|합계';
/** `Total`, `Total (12 nodes)` and a pivot table's `rack-1 Total`. */
const TOTAL = new RegExp(`^(?:(?:${WORDS})(?: \\(.*\\))?:?|.+ total)$`, 'i');

export const isTotal = (name = ''): boolean => TOTAL.test(name);

export function warnOfTotal(source: Source, line: number): void {
  source.warn('skipped-total', `Line ${line} was left out as a total.`);
}

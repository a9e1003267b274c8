import Papa from 'papaparse';
import type { PlanFormat } from '../../schemas/files.ts';
import type { Plan } from '../../schemas/plan.ts';
import { type PlanInputs, writeDot } from './dot.ts';
import { writePartition, writeRankfile } from './ranks.ts';

export const PLAN_FILES: Readonly<Record<PlanFormat, { readonly mediaType: string; readonly extension: string }>> = {
  json: { mediaType: 'application/json', extension: 'json' },
  csv: { mediaType: 'text/csv', extension: 'csv' },
  dot: { mediaType: 'text/vnd.graphviz', extension: 'dot' },
  metis: { mediaType: 'text/x-metis-partition', extension: 'part' },
  rankfile: { mediaType: 'text/x-rankfile', extension: 'rankfile' },
};

/** What a spreadsheet would run. Such a cell gets an apostrophe in front. */
export const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** Control characters that a terminal would act on, and a backslash that would pass for the start of one's escape. */
const ACTIVE = /(?![\t\n])\p{Cc}|\\(?=u00([0189][0-9a-f]|7f|5c))/gu;

const escapeOf = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const escaped = (name: string): string => name.replace(ACTIVE, escapeOf);

export const unescaped = (cell: string): string =>
  cell.replace(/\\u(00(?:[0189][0-9a-f]|7f|5c))/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export function writeCsv({ assignments, unplaced = [] }: Pick<Plan, 'assignments' | 'unplaced'>): string {
  const rows = [
    ['task', 'node', 'slot'],
    ...assignments.map(({ task, node, slot }) => [escaped(task), escaped(node), slot]),
    ...unplaced.map(({ task }) => [escaped(task), '', '']),
  ];
  // Spreadsheets in many countries part cells at semicolons or tabs, which would let a formula start mid-name.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  return `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes, newline: '\n' })}\n`;
}

const WRITERS: Record<PlanFormat, (plan: Plan, inputs?: PlanInputs) => string> = {
  json: (plan) => `${JSON.stringify(plan, null, 2).replace(/[\x7f-\x9f]/g, escapeOf)}\n`,
  csv: writeCsv,
  dot: writeDot,
  metis: writePartition,
  rankfile: writeRankfile,
};

/** `inputs`, what the plan was made from, gives a drawing its racks and its flows. */
export const writePlan = (plan: Plan, format: PlanFormat, inputs?: PlanInputs): string => WRITERS[format](plan, inputs);

// A placement, from the CSV or the JSON of a plan.
import { type Assignment, Assignments } from '../../schemas/plan-request.ts';
import { conform, isRecord, type Path } from '../input/document.ts';
import { isDocument } from '../input/is-document.ts';
import { checkCount, quote, unreadableAt } from '../input/refuse.ts';
import { type FileOptions, Source } from '../input/source.ts';
import { bodyOf, Columns, findHeader, hasColumn, spelt } from '../table/header.ts';
import { nameIn, readTable } from '../table/rows.ts';
import type { Row, Table } from '../table/table.ts';
import { FORMULA, unescaped } from './write.ts';

const TASK = spelt('task(?:id|name)?', 'executor|pod|rank|service');
const NODE = spelt('node(?:id|name)?', 'host|hostname|machine|server');
const SLOT = spelt('slot(?:number)?');
/** These tell a node's workers apart too, but not by the numbers of its slots. */
const NOT_SLOT = spelt('(?:worker)?port|worker(?:id|number)?');
/** Where a run, a plan and a request keep a placement. */
const PLACES: readonly (readonly string[])[] = [['plan', 'assignments'], ['assignments'], ['current']];

/** Takes off the apostrophe that kept a name from being a formula, and the escapes of control characters. */
const unguarded = (name: string): string =>
  unescaped(name.startsWith("'") && FORMULA.test(name.slice(1)) ? name.slice(1) : name);

function slotIn({ line, cells }: Row, column = -1): number {
  const text = cells[column] ?? '';
  if (/^(\d{1,9}([.,]0{1,2})?)?$/.test(text)) return Number(text.replace(',', '.'));
  throw unreadableAt(line, `The slot is ${quote(text)}. It must be a whole number from 0.`);
}

const headerOf = (table: Table): Row | undefined =>
  findHeader(table, (row) => Number(hasColumn(row, TASK) && hasColumn(row, NODE)));

/** A table of nodes may have a column of services too, but it has others beside. */
export function isPlacement(table: Table): boolean {
  const header = headerOf(table);
  return header !== undefined && header.cells.length === (hasColumn(header, SLOT) ? 3 : 2);
}

function claimSlot(columns: Columns): number | undefined {
  const slot = columns.claim('slot', SLOT);
  const other = slot === undefined ? columns.claim('slot', NOT_SLOT) : undefined;
  if (other === undefined) return slot;
  const fix = "Number each node's workers from 0 in a column headed slot.";
  throw unreadableAt(columns.header.line, `${columns.heading(other)} may not be the slot. ${fix}`);
}

function fromTable(table: Table): Assignment[] {
  const header = headerOf(table);
  const columns = new Columns(header ?? table.rows[0]);
  const [task, node] = [columns.claim('task', TASK), columns.claim('node', NODE)];
  if (task === undefined || node === undefined)
    throw unreadableAt(columns.header.line, 'A placement needs the header task, node and, if any is not 0, slot.');
  const slot = claimSlot(columns);
  // A plan lists its unplaced tasks without a node.
  const rows = bodyOf(table, columns.header, ({ cells }) => !cells[node]).filter(({ cells }) => cells[node]);
  checkCount(rows.length, 'tasks');
  return rows.map((row) => ({
    task: unguarded(nameIn(row, task, 'task')),
    node: unguarded(nameIn(row, node, 'node')),
    slot: slotIn(row, slot),
  }));
}

const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce((value, field) => (isRecord(value) ? value[String(field)] : undefined), root);

export async function readAssignments(bytes: Uint8Array, options: FileOptions = {}): Promise<Assignment[]> {
  const source = await Source.open(bytes, options);
  if (!isDocument(source)) return fromTable(readTable(source));
  const { document } = source;
  const path = PLACES.find((place) => valueAt(document.value, place) !== undefined) ?? [];
  return conform(Assignments, document, valueAt(document.value, path), path);
}

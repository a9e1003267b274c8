// A table with a row for each node.
import type { Cluster, Node } from '../../schemas/cluster.ts';
import type { ClusterFileOptions } from '../../schemas/files.ts';
import { LIMITS } from '../../schemas/limits.ts';
import { warnOfLookAlikes } from '../input/look-alikes.ts';
import { checkCount, quote, quoteSome, unreadableAt } from '../input/refuse.ts';
import type { Source } from '../input/source.ts';
import { bodyOf, Columns, findHeader, hasColumn, keyOf, spelt } from '../table/header.ts';
import { isBlank, isNumber, Numbers, splitUnit } from '../table/numbers.ts';
import { nameIn } from '../table/rows.ts';
import type { Row, Table } from '../table/table.ts';

const ID = spelt(
  'id|nodeid',
  'node|nodename',
  'host|hostname',
  'name',
  '(?:machine|server|instance|supervisor)(?:name|id)?',
);
const RACK = spelt('rack(?:id|name)?', 'zone|az|availabilityzone');
/** Headings that people also give to machines as names. */
const LIKELY_HOST = /^(server|machine|instance|supervisor)$/;
const AS_HOSTFILE = 'set the option `format` to hostfile, which needs no header.';

interface Quantity {
  readonly field: 'slots' | 'cores' | 'memoryMb' | 'ghz' | 'networkMbps' | 'pricePerHour';
  /** A heading is one of these words, then perhaps a unit. */
  readonly words: string;
  /** What each unit is worth. Where `''` is missing, the heading or the cell must give a unit. */
  readonly units: Readonly<Record<string, number>>;
}

// Operating systems, the JVM and Storm all mean 1,024 MB by a GB of memory.
const MEMORY_UNITS = Object.fromEntries(
  ['k', 'm', 'g', 't'].flatMap((prefix, at) => ['', 'b', 'i', 'ib'].map((end) => [prefix + end, 1024 ** at / 1024])),
);
const linkUnits = (prefix: string, worth: number) =>
  ['bps', 'bit', 'bitpers', 'be'].map((end) => [prefix + end, worth]);

const QUANTITIES: readonly Quantity[] = [
  { field: 'slots', words: '(?:worker|task|total|num)?slots?(?:total|count)?|workers', units: { '': 1 } },
  {
    field: 'cores',
    words: '(?:total|num|n)?(?:(?:cpu)?cores?|v?cpus?|processors)(?:count)?',
    units: { '': 1, core: 1, cores: 1, m: 0.001 },
  },
  { field: 'memoryMb', words: '(?:total)?(?:memory|mem|ram)(?:in)?', units: MEMORY_UNITS },
  {
    field: 'ghz',
    words: '(?:cpu)?(?:clock(?:speed)?|frequency|freq)|(?:cpu)?(?=[gm]hz)',
    units: { ghz: 1, mhz: 0.001 },
  },
  {
    field: 'networkMbps',
    words: '(?:network|net|link|nic|bandwidth)(?:speed|bandwidth)?|(?=[gm]bps)',
    units: Object.fromEntries([...linkUnits('m', 1), ...linkUnits('g', 1000)]),
  },
  { field: 'pricePerHour', words: 'priceperhour', units: { '': 1 } },
];
const EXAMPLE_UNITS = {
  slots: '4',
  cores: '4 or 500m',
  memoryMb: '16 GB',
  ghz: '2.8 GHz',
  networkMbps: '10 Gbps',
  pricePerHour: '0.25',
};

const headingOf = ({ words, units }: Quantity) => spelt(`(?:${words})(${Object.keys(units).join('|')})?`);

export function findNodeHeader(table: Table): Row | undefined {
  const known = [RACK, ...QUANTITIES.map(headingOf)];
  const score = (row: Row): number => 1 + known.filter((spellings) => hasColumn(row, spellings)).length;
  // `client,server,100` is a flow, though it holds a word for a node.
  const isHeader = (row: Row): boolean => hasColumn(row, ID) && (score(row) > 1 || !row.cells.some(isNumber));
  return findHeader(table, (row) => (isHeader(row) ? score(row) : 0));
}

interface QuantityColumn extends Quantity {
  readonly column: number;
  readonly heading: string;
  readonly unit: string;
}

function claimQuantities(columns: Columns): QuantityColumn[] {
  return QUANTITIES.flatMap((quantity) => {
    const spellings = headingOf(quantity);
    const column = columns.claim(`\`${quantity.field}\``, spellings);
    if (column === undefined) return [];
    if (columns.header.cells[column].includes('%'))
      throw unreadableAt(
        columns.header.line,
        `${columns.heading(column)} is a share in use, not what the node has. Remove the column.`,
      );
    const unit = spellings[0].exec(columns.keyAt(column))?.[1] ?? '';
    return [{ ...quantity, column, heading: columns.heading(column), unit }];
  });
}

function amountIn({ cells, line }: Row, quantity: QuantityColumn, numbers: Numbers): number {
  const { field, column, heading, units } = quantity;
  const [digits, written] = splitUnit(cells[column]);
  const amount = numbers.read(digits || cells[column], line, heading);
  const unit = written ? keyOf(written) || written : quantity.unit;
  const found = `${heading} is ${quote(cells[column])}`;
  if (!Object.hasOwn(units, unit)) {
    const fault = unit ? 'whose unit is not known' : 'which has no unit';
    throw unreadableAt(line, `${found}, ${fault}. Write it as ${EXAMPLE_UNITS[field]}, or head the column ${field}.`);
  }
  if (field === 'networkMbps' && /[MG]Bps/.test(written || heading))
    throw unreadableAt(line, `${found}, where Bps could be bytes or bits. Give bits, as Mbps or Gbps.`);
  const value = Number((amount * units[unit]).toPrecision(15));
  if (field === 'slots' && !(Number.isInteger(value) && value <= LIMITS.slotsPerNode))
    throw unreadableAt(line, `${found}. It must be a whole number up to ${LIMITS.slotsPerNode}.`);
  if (value > LIMITS.magnitude || (value === 0 && !['slots', 'memoryMb', 'pricePerHour'].includes(field)))
    throw unreadableAt(line, `${found}, which no node has. Correct it, or leave the cell empty.`);
  return value;
}

function checkNodes(nodes: readonly Node[], rows: readonly Row[]): void {
  const lines = new Map<string, number>();
  const hasCores = nodes.some((node) => node.cores !== undefined);
  nodes.forEach(({ id, cores }, at) => {
    const { line } = rows[at];
    if (lines.has(id))
      throw unreadableAt(line, `${quote(id)} is on line ${lines.get(id)} too. Give each node one row.`);
    if (hasCores && cores === undefined) throw unreadableAt(line, 'It has no cores. Give them for all nodes or none.');
    lines.set(id, line);
  });
}

function warnOfGaps(
  source: Source,
  nodes: readonly Node[],
  rows: readonly Row[],
  quantities: readonly QuantityColumn[],
): void {
  for (const { field, heading } of quantities) {
    const gap = nodes.findIndex((node) => node[field] === undefined);
    if (gap >= 0)
      source.warn('empty-cells', `Line ${rows[gap].line} has no ${heading}, so the default holds.`, [nodes[gap].id]);
  }
}

/** A spreadsheet saves a merged cell in its first row alone. */
function warnOfRacks(source: Source, nodes: readonly Node[], rows: readonly Row[]): void {
  const racks = new Set(nodes.flatMap(({ rack }) => rack ?? []));
  const gap = nodes.findIndex(({ rack }) => rack === undefined);
  if (racks.size > 0 && gap >= 0)
    source.warn(
      'missing-racks',
      `Line ${rows[gap].line} has no rack, and all such nodes share one. If cells were merged, fill in every row.`,
      [nodes[gap].id],
    );
  warnOfLookAlikes(source, racks, 'racks');
}

/** In a bare list of hosts, one that is named `server` passes for the header. */
function warnOfTitle({ source, rows }: Table, header: Row): void {
  if (header.cells.length > 1) return;
  if (header !== rows[0])
    source.warn('skipped-title', `Line ${header.line} was taken for the header, and the lines above it for a title.`);
  else if (LIKELY_HOST.test(header.cells[0]))
    source.warn(
      'possible-node',
      `Line ${header.line}: ${quote(header.cells[0])} was taken for the header. If it is a node, ${AS_HOSTFILE}`,
      header.cells,
    );
}

export function readNodeTable(table: Table, { decimal }: ClusterFileOptions): Cluster {
  const header = findNodeHeader(table);
  const columns = new Columns(header ?? table.rows.find(({ cells }) => cells.length > 1) ?? table.rows[0]);
  const id = columns.claim("node's name", ID);
  if (!header || id === undefined)
    throw unreadableAt(
      columns.header.line,
      `No header names the nodes; this row has ${quoteSome(columns.header.cells)}. Add one such as id, rack, slots, cores.` +
        (columns.header.cells.length === 1 ? ` For a bare list of hosts, ${AS_HOSTFILE}` : ''),
    );
  const rack = columns.claim('rack', RACK) ?? -1;
  const quantities = claimQuantities(columns);
  const labels = columns.unclaimed.map((column) => ({ column, name: header.cells[column] }));
  const names = labels.map(({ name }) => name);
  if (labels.length > 0)
    table.source.warn('columns-as-labels', `These columns became labels: ${quoteSome(names)}.`, names);
  const rows = bodyOf(table, header, () => true);
  checkCount(rows.length, 'nodes');
  const numbers = Numbers.inColumns(
    table,
    decimal,
    rows,
    quantities.map(({ column }) => column),
  );
  const nodes = rows.map((row) => {
    const node: Node = { id: nameIn(row, id, "node's name") };
    if (row.cells.length === 1 && header.cells.length > 1 && /\s/.test(node.id))
      throw unreadableAt(row.line, `${quote(node.id)} looks like a note, not a node. Remove it, or start it with #.`);
    if (!/^(|[-–—]|n\/a)$/i.test(row.cells[rack] ?? '')) node.rack = nameIn(row, rack, 'rack');
    for (const each of quantities)
      if (!isBlank(row.cells[each.column])) node[each.field] = amountIn(row, each, numbers);
    const own = labels.filter(({ column }) => row.cells[column]);
    if (own.length > 0)
      node.labels = Object.fromEntries(own.map(({ column, name }) => [name, nameIn(row, column, 'label')]));
    return node;
  });
  checkNodes(nodes, rows);
  warnOfGaps(table.source, nodes, rows, quantities);
  warnOfRacks(table.source, nodes, rows);
  warnOfTitle(table, header);
  return { nodes };
}

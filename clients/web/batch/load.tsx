// What each job takes of each node, before the moves and if every verdict is followed.
import { max, sum } from 'd3-array';
import type { VNode } from 'preact';
import type { NodeLoad, Totals } from '../../../schemas/batch-report.ts';
import { Badge, Card, colourOf, Legend, PALETTE } from '../parts/layout.tsx';
import { type Column, known, Table } from '../parts/table.tsx';
import { counted, listed, percent, short } from '../words.ts';

type Shares = NodeLoad['before'];

interface LoadProps {
  load: readonly NodeLoad[];
  totals: Totals;
  names: readonly string[];
}

export function LoadCard({ load, totals, names }: LoadProps): VNode {
  const isByCpu =
    load.every(({ cores }) => cores !== null) && load.some(({ after }) => after.some(({ cores }) => cores > 0));
  const shareOf = (node: NodeLoad, { cores, workers }: Omit<Shares[number], 'job'>) =>
    isByCpu ? cores / (node.cores ?? 1) : workers / Math.max(1, node.slots);
  const totalOf = (node: NodeLoad, shares: Shares) =>
    shareOf(node, node.outside) + sum(shares, (each) => shareOf(node, each));
  const widest = Math.max(1, max(load, (node) => Math.max(totalOf(node, node.before), totalOf(node, node.after))) ?? 0);

  function bar(node: NodeLoad, shares: Shares): VNode {
    const parts = [
      { name: 'outside this review', colour: 'var(--bar)', ...node.outside },
      ...shares.map((each) => ({ name: names[each.job], colour: colourOf(each.job), ...each })),
    ].filter((part) => shareOf(node, part) > 0);
    const words = parts.map(
      ({ name, cores, workers }) => `${name}: ${isByCpu ? `${short(cores)} cores` : counted(workers, 'worker')}`,
    );
    const total = totalOf(node, shares);
    return (
      <div class="shares">
        <span role="img" aria-label={words.join(', ') || 'empty'} style={{ '--full': `${100 / widest}%` }}>
          {parts.map((part, at) => (
            <i
              key={at}
              title={words[at]}
              style={{ width: `${(100 * shareOf(node, part)) / widest}%`, background: part.colour }}
            />
          ))}
        </span>
        <span class={total > 1 ? 'alarming' : undefined}>{percent(total)}</span>
      </div>
    );
  }

  const freed = new Set(totals.freed.map(({ node }) => node));
  const links = new Map(totals.utilisation.map(({ node, link }) => [node, link]));
  const columns: Column<NodeLoad>[] = [
    ['Node', ({ node }) => node],
    ['Rack', ({ rack }) => rack ?? '–'],
    ['Before', (node) => bar(node, node.before)],
    ['Planned', (node) => bar(node, node.after)],
    ['Link, planned', ({ node }) => percent(links.get(node)), 'number'],
    [
      'Jobs, planned',
      ({ node, after }) => (freed.has(node) ? <Badge word="can go" /> : listed(after.map(({ job }) => names[job]))),
    ],
  ];
  const about = isByCpu
    ? "Observed CPU, as a share of each node's cores. Point at a bar for its job."
    : "Workers, as a share of each node's slots. For CPU, give the nodes' cores and the tasks' observed CPU.";
  return (
    <Card title="Load by node and job" about={about}>
      {names.length <= PALETTE.length && <Legend entries={names.map((name, job) => [name, colourOf(job)])} />}
      <Table noun="nodes" rows={load} columns={known(columns, load)} pageSize={16} />
    </Card>
  );
}

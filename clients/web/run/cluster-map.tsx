import { group } from 'd3-array';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Plan } from '../../../schemas/plan.ts';
import { Field, Switch } from '../parts/controls.tsx';
import { Card, colourOf, Legend } from '../parts/layout.tsx';
import { usePages } from '../parts/table.tsx';
import type { Host } from '../picture/arrangement.ts';
import type { Job } from '../picture/job.ts';
import { balanceLimitOf } from '../rule-words.ts';
import { HostBox, type Marks } from './host.tsx';
import { bestMatchOf, MATCH, matchOf } from './match.ts';
import { Overview } from './overview.tsx';
import { drawn, type Sides } from './sides.ts';

const NODES_PER_PAGE = 8;
/** Past this, the overview's tiles would make the page slow. */
const MOST_TILES = 2500;
const MOST_IN_LEGEND = 8;

/** The node or task of that very name comes first. Then come the nodes that hold a task, however large the cluster. */
function findHosts(hosts: readonly Host[], job: Job, wanted: string): Host[] {
  const rankOf = ({ node, rack, workers }: Host) => {
    const match = Math.min(matchOf(node.id, wanted), ...workers.map(({ tasks }) => bestMatchOf(tasks, job, wanted)));
    if (match === MATCH.whole) return 0;
    if (match === MATCH.none && matchOf(rack, wanted) === MATCH.none) return Infinity;
    return workers.length > 0 ? 1 : 2;
  };
  const ranked = hosts.map((host) => ({ host, rank: rankOf(host) })).filter(({ rank }) => rank < Infinity);
  return ranked.sort((a, b) => a.rank - b.rank).map(({ host }) => host);
}

const mostLoadOf = ({ request }: Sides): number => (1 + (balanceLimitOf(request.options) ?? Infinity)) * (1 + 1e-9);

export function ClusterMap({ sides, plan }: { sides: Sides; plan: Plan }): VNode {
  const { job, before, after, baseline } = sides;
  const [shown, setShown] = useState(after.name);
  const [search, setSearch] = useState('');
  const isPlan = shown === after.name;
  const { hosts } = (isPlan || !before ? after : before).arrangement;
  const wanted = search.trim().toLowerCase();
  const found = useMemo(() => findHosts(hosts, job, wanted), [hosts, wanted]);
  const [page, pager] = usePages(found, NODES_PER_PAGE, 'nodes', found);
  const moved = useMemo(() => new Set(plan.moves?.map(({ task }) => task)), [plan]);
  const mostLoad = mostLoadOf(sides);
  const overview = useMemo(() => <Overview hosts={hosts} mostLoad={mostLoad} onPick={setSearch} />, [hosts]);
  const prediction = isPlan ? plan.prediction : baseline.prediction;
  const marks: Marks = { job, wanted, moved, prediction, mostLoad };
  const controls = (
    <>
      <Field label="Find" type="search" placeholder="Task, node or rack" value={search} onChange={setSearch} />
      <Switch
        label="Placement"
        value={shown}
        choices={drawn(sides).map(({ name }) => [name, name])}
        onChange={setShown}
      />
    </>
  );
  const about = `A worker's bar is its load, and the notch is its share.${moved.size > 0 ? ' Tasks with an arrow move.' : ''}`;
  return (
    <Card title="Placement" about={about} actions={controls}>
      {hosts.length > NODES_PER_PAGE && hosts.length <= MOST_TILES && overview}
      {job.components.length > 1 && job.components.length <= MOST_IN_LEGEND && (
        <Legend entries={job.components.map((name, index) => [name, colourOf(index)])} />
      )}
      {found.length === 0 && <p class="empty">No task, node or rack has that in its name.</p>}
      <div class="racks">
        {Array.from(
          group(page, (host) => host.rack),
          ([rack, members]) => (
            <div key={rack} class="rack" style={{ '--nodes': members.length }}>
              {rack && <h3>Rack {rack}</h3>}
              <div class="hosts">
                {members.map((host) => (
                  <HostBox key={host.node.id} host={host} marks={marks} />
                ))}
              </div>
            </div>
          ),
        )}
      </div>
      {pager}
    </Card>
  );
}

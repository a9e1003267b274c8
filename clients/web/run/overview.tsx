// A whole cluster at a glance: a tile for each node, as strong as its load.
import { group } from 'd3-array';
import type { VNode } from 'preact';
import { Legend } from '../parts/layout.tsx';
import type { Host } from '../picture/arrangement.ts';
import { percent } from '../words.ts';

interface OverviewProps {
  hosts: readonly Host[];
  mostLoad: number;
  onPick(node: string): void;
}

const STATES = {
  within: ['within the balance limit', 'var(--accent)'],
  past: ['has a worker past the balance limit', 'var(--hot)'],
  unknown: ['load not known', 'var(--muted)'],
  unused: ['not used', 'var(--line)'],
} as const;

const loadOf = ({ workers }: Host): number => Math.max(0, ...workers.map(({ load }) => load ?? 0));

function stateOf(host: Host, mostLoad: number): readonly [name: string, colour: string] {
  if (host.workers.every(({ tasks }) => tasks.length === 0)) return STATES.unused;
  if (host.workers.every(({ load }) => load === null)) return STATES.unknown;
  return loadOf(host) > mostLoad ? STATES.past : STATES.within;
}

function Tile({ host, mostLoad, onPick }: Omit<OverviewProps, 'hosts'> & { host: Host }): VNode {
  const { node } = host;
  const load = loadOf(host);
  const [, background] = stateOf(host, mostLoad);
  const title = load > 0 ? `${node.id}: its busiest worker has ${percent(load)} of its share` : node.id;
  const opacity = load > 0 ? Math.min(1, 0.2 + 0.65 * load) : 1;
  // Tiles would be thousands of tab stops, and the search does the same for the keyboard.
  return (
    <button type="button" tabIndex={-1} title={title} style={{ background, opacity }} onClick={() => onPick(node.id)} />
  );
}

export function Overview({ hosts, ...rest }: OverviewProps): VNode {
  return (
    <>
      <div class="overview">
        {Array.from(
          group(hosts, (host) => host.rack),
          ([rack, members]) => (
            <div key={rack}>
              {rack && <h3>Rack {rack}</h3>}
              {members.map((host) => (
                <Tile key={host.node.id} host={host} {...rest} />
              ))}
            </div>
          ),
        )}
      </div>
      <Legend entries={[...new Set(hosts.map((host) => stateOf(host, rest.mostLoad)))]} />
    </>
  );
}

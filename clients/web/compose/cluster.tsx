import type { VNode } from 'preact';
import type { Cluster, Node } from '../../../schemas/cluster.ts';
import { LIMITS } from '../../../schemas/limits.ts';
import type { Assignment } from '../../../schemas/plan-request.ts';
import { nearest } from '../../../schemas/validation/nearest.ts';
import { Button, Field } from '../parts/controls.tsx';
import { Failure } from '../parts/failure.tsx';
import { Card } from '../parts/layout.tsx';
import { type Column, Table } from '../parts/table.tsx';
import { AMOUNT, LABELS, ValueField, WHOLE, WRAPPED_TEXT } from '../parts/value-field.tsx';
import { counted, listed } from '../words.ts';
import { useAction } from '../work.ts';
import type { EqualNodes } from './draft.ts';
import type { Request } from './inputs.ts';
import { clusterUnder, equalCluster } from './request.ts';
import type { DraftStore } from './store.ts';

function EqualNodesCard({ drafts, current = [] }: { drafts: DraftStore; current?: Assignment[] }): VNode {
  const { equalNodes } = drafts.draft;
  const bind = (name: keyof EqualNodes) =>
    ({
      type: 'number',
      value: equalNodes[name],
      onChange: (value: string) =>
        drafts.update((old) => ({ ...old, equalNodes: { ...old.equalNodes, [name]: value }, loss: undefined })),
    }) as const;
  const count = { min: 1, required: true };
  const amount = { min: 0.001, step: 'any', placeholder: 'Any' };
  const cluster = equalCluster(equalNodes);
  const known = new Set(cluster.nodes.map(({ id }) => id));
  const unknown = [...new Set(current.map(({ node }) => node))].filter((node) => !known.has(node));
  const meant = unknown.length === 1 && nearest(unknown[0], [...known]);
  return (
    <Card
      title="Cluster"
      about="With no cluster file, describe one of equal nodes."
      actions={<Button onClick={() => drafts.edit({ cluster })}>Edit each node</Button>}
    >
      <div class="fields">
        <Field label="Nodes" {...count} max={LIMITS.nodes} {...bind('nodes')} />
        <Field label="Slots a node" {...count} max={LIMITS.slotsPerNode} {...bind('slots')} />
        <Field label="Racks or zones" {...count} max={equalNodes.nodes} {...bind('racks')} />
        <Field label="Cores a node" {...amount} {...bind('cores')} />
        <Field label="Memory, GB" {...amount} {...bind('memoryGb')} />
        <Field label="Link, Mb/s" {...amount} {...bind('networkMbps')} />
        <Field label="Price an hour" {...amount} min={0} placeholder="None" {...bind('price')} />
      </div>
      {unknown.length > 0 && (
        <div class="notice warn">
          <p>
            The current placement names <strong>{listed(unknown)}</strong>, but these nodes are called{' '}
            {listed([...known], 2)}. Every task on an unknown node would have to move.
            {meant && ` Did you mean ${meant}?`}
          </p>
          <div class="row">
            <Button onClick={() => drafts.edit({ cluster: clusterUnder(current, equalNodes) })}>
              Use the placement's nodes
            </Button>
          </div>
        </div>
      )}
    </Card>
  );
}

const FIGURES = [
  ['slots', 'Slots', WHOLE],
  ['cores', 'Cores', AMOUNT],
  ['memoryMb', 'Memory, MB', AMOUNT],
  ['networkMbps', 'Link, Mb/s', AMOUNT],
  ['pricePerHour', 'Price an hour', AMOUNT],
] as const;

/** Like the last, but for its name and what others hold of it. */
function anotherNode(nodes: readonly Node[]): Node {
  const taken = new Set(nodes.map(({ id }) => id));
  let number = nodes.length + 1;
  while (taken.has(`node-${number}`)) number++;
  return { ...nodes.at(-1), id: `node-${number}`, busy: undefined };
}

function nodeColumns(nodes: readonly Node[], setNodes: (nodes: Node[]) => void): Column<number>[] {
  function bind<Name extends keyof Node>(at: number, name: Name, title: string) {
    const onChange = (value: Node[Name] | undefined) => setNodes(nodes.with(at, { ...nodes[at], [name]: value }));
    return { label: `${title} of node ${at + 1}`, isBare: true, value: nodes[at][name], onChange };
  }
  const remove = (at: number) => (
    <Button kind="quiet" label={`Remove node ${at + 1}`} onClick={() => setNodes(nodes.toSpliced(at, 1))}>
      ✕
    </Button>
  );
  return [
    ['Name', (at) => <ValueField notation={WRAPPED_TEXT} required {...bind(at, 'id', 'Name')} />],
    ['Rack', (at) => <ValueField notation={WRAPPED_TEXT} {...bind(at, 'rack', 'Rack')} />],
    ...FIGURES.map(
      ([name, title, notation]): Column<number> => [
        title,
        (at) => <ValueField notation={notation} {...bind(at, name, title)} />,
      ],
    ),
    ['Labels', (at) => <ValueField notation={LABELS} {...bind(at, 'labels', 'Labels')} />],
    ['', remove],
  ];
}

function NodesCard({ cluster, onChange }: { cluster: Cluster; onChange(cluster: Cluster): void }): VNode {
  const { nodes, pricePerGb } = cluster;
  const setNodes = (changed: Node[]) => onChange({ ...cluster, nodes: changed });
  const busy = nodes.filter((node) => node.busy).length;
  return (
    <Card
      title="Cluster"
      about={`${counted(nodes.length, 'node')}.${busy > 0 ? ` Other jobs hold part of ${busy}.` : ''}`}
      actions={<Button onClick={() => setNodes([...nodes, anotherNode(nodes)])}>Add a node</Button>}
    >
      <div class="fields">
        {FIGURES.map(([name, title, notation]) => {
          const isShared = nodes.every((node) => node[name] === nodes[0][name]);
          return (
            <ValueField
              key={name}
              label={`${title}, every node`}
              notation={notation}
              placeholder={isShared ? undefined : 'Varies'}
              value={isShared ? nodes.at(0)?.[name] : undefined}
              onChange={(value) => setNodes(nodes.map((node) => ({ ...node, [name]: value })))}
            />
          );
        })}
        <ValueField
          label="Price a GB between racks"
          notation={AMOUNT}
          value={pricePerGb}
          onChange={(value) => onChange({ ...cluster, pricePerGb: value })}
        />
      </div>
      <div class="editable">
        <Table noun="nodes" rows={[...nodes.keys()]} columns={nodeColumns(nodes, setNodes)} pageSize={8} />
      </div>
    </Card>
  );
}

function StoredClusterCard({ id, onChange }: { id: string; onChange(cluster: Cluster): void }): VNode {
  const loading = useAction();
  const load = () =>
    loading.start(async (client, signal) => {
      const { nodes, distances, pricePerGb } = await client.getCluster({ id, signal });
      onChange({ nodes, distances, pricePerGb });
    });
  return (
    <Card title="Cluster" about={`The stored cluster ${id}.`} actions={<Button onClick={load}>Edit a copy</Button>}>
      <Failure error={loading.error} />
    </Card>
  );
}

export function ClusterCard({ drafts, given }: { drafts: DraftStore; given: Partial<Request> }): VNode {
  const { cluster, current } = given;
  const onChange = (changed: Cluster) => drafts.edit({ cluster: changed });
  if (cluster === undefined) return <EqualNodesCard drafts={drafts} current={current} />;
  if (typeof cluster === 'string') return <StoredClusterCard id={cluster} onChange={onChange} />;
  return <NodesCard cluster={cluster} onChange={onChange} />;
}

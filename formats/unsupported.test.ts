import { expect, test } from 'vitest';
import { detectFormat, detectKind } from './index.ts';
import { bytesOf, cluster, flows, topology, traffic } from './testing/files.ts';

const METRICS_PAGE = { spouts: [{ id: 'in', emitted: [{ stream_id: 'default', value: 9 }] }], bolts: [] };

test.each([
  [{ kind: 'List', items: [{ kind: 'Node', metadata: { name: 'a' } }] }, /Kubernetes objects.*berth kube plan/],
  ['apiVersion: v1\nkind: Pod\n---\napiVersion: v1\nkind: Pod\n', /Kubernetes objects/],
  ['# racks\nSwitchName=s0 Nodes=n[1-8]\n', /Slurm's topology\.conf.*table of nodes/],
  [{ data: [{ traceID: 'a', spans: [] }], errors: null }, /Jaeger's traces.*\/api\/dependencies/],
  [[[{ traceId: 'a', id: 'b' }]], /Zipkin's traces/],
  ['{"resourceSpans":[]}\n{"resourceSpans":[]}\n', /OpenTelemetry/],
  [METRICS_PAGE, /Storm UI's metrics page/],
  [{ supervisors: 3, slotsFree: 4, executorsTotal: 9 }, /page of Storm UI.*supervisor\/summary/],
  ['nimbus.seeds: [a]\nui.port: 8080\n', /Storm's configuration/],
  [{ nodes: [{ id: 'a' }], links: [{ source: 'a', target: 'a' }] }, /node-link graph/],
  ['digraph calls {\na -> b\n}\n', /Graphviz/],
  ['% two tetrahedra\n2\n1 2 3 4\n2 3 4 5\n', /METIS mesh.*m2gmetis/],
  ['<!DOCTYPE html>\n<title>Sign in</title>\n', /web page/],
])('is refused by name, whatever it is given as: %j', async (content, cause) => {
  for (const read of [traffic, cluster, topology]) await expect(read(content)).rejects.toThrow(cause);
  await expect(detectKind(bytesOf(content))).rejects.toThrow(cause);
  expect(await detectFormat(bytesOf(content))).toBe('unsupported');
});

test('a format that is asked for settles lines of numbers, but not a document', async () => {
  expect(await flows('2\n1 2 30\n2 3 40\n', { format: 'edges' })).toEqual(['1>2 30', '2>3 40']);
  await expect(topology(METRICS_PAGE, { format: 'flux' })).rejects.toThrow(/metrics page/);
});

test('names that resemble those files are read', async () => {
  expect(await flows('graph,digraph,5\nrank 1,p edge,6\n')).toEqual(['graph>digraph 5', 'rank 1>p edge 6']);
  expect(await flows('graph{s="a",d="b"} 1.5\n', { from: 's', to: 'd' })).toEqual(['a>b 1.5']);
  expect(await flows('from,to,rate\na,b,1\n', { fileName: 'shop.mesh' })).toEqual(['a>b 1']);
  const drawing = { panels: { ':stats': [{ ':host': 'h', ':port': 1 }], ':inputs': [] } };
  expect((await topology(drawing)).value.components).toEqual([{ id: 'panels', parallelism: 1 }]);
});

test.each([
  [{ services: {}, volumes: {} }, /no format that Berth reads as cluster: its fields are "services", "volumes"/],
  [{ node: [] }, /"node" is not known here\. Did you mean "nodes"\?/],
  [{ nodes: [{ slots: 2 }] }, /`nodes\[0\]\.id` is missing/],
  [{ nodes: [{ id: 'a', slots: 'two' }] }, /`nodes\[0\]\.slots` must be a number, not the string "two"/],
])('says in words what is wrong with %j', async (content, cause) => {
  const { faults } = await cluster(content).catch((refusal) => refusal);
  expect(faults.map(({ detail }) => detail).join('\n')).toMatch(cause);
});

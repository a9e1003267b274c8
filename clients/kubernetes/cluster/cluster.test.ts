import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { node, replicas } from '../testing/objects.ts';
import { readInventory } from './inventory.ts';
import { parseQuantity } from './quantity.ts';
import { requestsOf, usageOf } from './resources.ts';
import { acceptsPod } from './selectors.ts';

test.each([
  ['250m', 0.25],
  ['2', 2],
  ['.5', 0.5],
  ['1.5Gi', 1.5 * 2 ** 30],
  ['129M', 129e6],
  ['129e6', 129e6],
  ['1E', 1e18],
  ['1GB', -1],
  ['-1', -1],
  ['', -1],
])('the quantity "%s" is %d', (text, amount) => expect(parseQuantity(text)).toBe(amount));

test('a pod takes the larger of its start and its steady state, plus overhead', () => {
  const container = (cpu: string, restartPolicy?: string) => ({ resources: { requests: { cpu } }, restartPolicy });
  const cpuOf = (spec: object) => requestsOf(replicas('web', ['a1'], { cpu: '2', ...spec })[0]).get('cpu');
  expect(cpuOf({ initContainers: [container('1', 'Always'), container('1')] })).toBe(3);
  expect(cpuOf({ initContainers: [container('1', 'Always'), container('4')] })).toBe(5);
  expect(cpuOf({ initContainers: [container('4'), container('1', 'Always')], overhead: { cpu: '500m' } })).toBe(4.5);
  expect(cpuOf({ resources: { requests: { cpu: '6' } } })).toBe(6);
});

test('a pod that is being resized takes the larger of its spec and its status', () => {
  const containers = [{ name: 'app', resources: { requests: { cpu: '1', memory: '2Gi' } } }];
  const containerStatuses = [{ name: 'app', resources: { requests: { cpu: '3', memory: '1Gi' } } }];
  const requests = requestsOf(replicas('web', ['a1'], { containers, status: { containerStatuses } })[0]);
  expect([requests.get('cpu'), requests.get('memory')]).toEqual([3, 2 ** 31]);
});

test('a terminating pod holds its room, and a finished one does not', () => {
  const leaving = replicas('web', ['a1'], { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } });
  const done = replicas('job', ['a1'], { status: { phase: 'Succeeded' } });
  expect(
    usageOf([...leaving, ...done])
      .get('a1')
      ?.get('cpu'),
  ).toBe(0.5);
});

const affinity = (...nodeSelectorTerms: object[]) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const label = (operator: string, ...values: string[]) => ({ matchExpressions: [{ key: 'size', operator, values }] });
const taints = [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }];

test.each([
  [true, {}, { nodeSelector: { size: '8' } }],
  [false, {}, { nodeSelector: { size: '4' } }],
  [true, {}, affinity(label('In', '4'), label('Gt', '4'))],
  [false, {}, affinity(label('NotIn', '8'), label('Lt', '8'), label('DoesNotExist'), {})],
  [true, {}, affinity({ matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a1'] }] })],
  [false, { unschedulable: true }, {}],
  [false, { taints }, { tolerations: [{ key: 'gpu', value: 'no' }] }],
  [false, { taints }, { tolerations: [{ operator: 'Exists', effect: 'NoExecute' }] }],
  [true, { taints }, { tolerations: [{ key: 'gpu', value: 'yes' }] }],
  [true, { taints }, { tolerations: [{ operator: 'Exists' }] }],
])('welcome is %s from the node %j for the pod %j', (isWelcome, ofNode, ofPod) =>
  expect(acceptsPod(node('a1', { labels: { size: '8' }, ...ofNode }), replicas('web', ['a2'], ofPod)[0])).toBe(
    isWelcome,
  ),
);

const file = (value: unknown) => ({
  name: 'dump.json',
  fileName: 'dump.json',
  bytes: Buffer.from(JSON.stringify(value)),
});
const nodeList = { kind: 'NodeList', items: [{ metadata: { name: 'a1' } }] };

test('files may hold lists of either kind, or single objects, and may overlap', async () => {
  const pod = { kind: 'Pod', metadata: { name: 'web' }, spec: {} };
  const { nodes, pods } = await readInventory([nodeList, pod, { kind: 'List', items: [pod] }].map(file));
  expect([nodes.length, pods.length]).toEqual([1, 1]);
});

const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web' }, spec: {} };
const both = [{ apiVersion: 'v1', ...nodeList }, pod];
const pretty = (value: unknown) => JSON.stringify(value, null, 4);
const text = (content: string) => ({ name: 'dump', fileName: undefined, bytes: Buffer.from(content) });

test.each([
  ['YAML documents', `# exported\n---\n${both.map((each) => stringify(each)).join('---\n')}---\n`],
  ['YAML joined by >>', both.map((each) => stringify(each)).join('')],
  ['JSON between --- lines', both.map((each) => `---\n${JSON.stringify(each)}\n`).join('')],
  ['JSON joined by >>', both.map(pretty).join('\n')],
  ['a line for each', both.map((each) => JSON.stringify(each)).join('\n')],
  ['an array', pretty(both)],
  ["kubectl's notes", `Warning: v1 Endpoints is deprecated\n${both.map(pretty).join('\nNo resources found\n')}`],
  [
    'cluster-info dump',
    both.map(pretty).join('\n==== START logs for container c ====\n{"a\n==== END logs for container c ====\n'),
  ],
])('reads %s', async (_, content) => {
  const { nodes, pods } = await readInventory([text(content)]);
  expect([nodes.length, pods.length]).toEqual([1, 1]);
});

test('a file that is wrong is refused with its cause', async () => {
  const pod = { kind: 'Pod', metadata: { name: 'web' }, spec: { overhead: { cpu: 'lots' } } };
  await expect(readInventory([file(pod)])).rejects.toThrow('in `spec.overhead.cpu` of the Pod web');
  await expect(readInventory([file(nodeList)])).rejects.toThrow('hold no pods');
  await expect(readInventory([text('NAME   STATUS   AGE\na1     Ready    1d')])).rejects.toThrow('text for people');
  await expect(readInventory([text('kind: Node\n---\nkind: Pod\nspec: }')])).rejects.toThrow('Line 4');
  await expect(readInventory([file([1])])).rejects.toThrow('does not hold Kubernetes objects');
});

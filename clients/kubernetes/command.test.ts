import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { berth } from '../cli/testing/berth.ts';
import { nodeObjects } from './testing/shops.ts';

const pod = (name: string, nodeName: string) => ({
  kind: 'Pod',
  metadata: { namespace: 'shop', name, ownerReferences: [{ kind: 'StatefulSet', name, uid: name, controller: true }] },
  spec: { nodeName },
  status: { conditions: [{ type: 'Ready', status: 'True' }] },
});

test('with --history, neither the first night nor an unusual one moves a pod', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'berth-history-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [cluster, rules] = ['cluster.json', 'rules.yaml'].map((name) => join(folder, name));
  writeFileSync(
    cluster,
    JSON.stringify([...nodeObjects().slice(0, 3), pod('web', 'node-0'), pod('api', 'node-1'), pod('db', 'node-2')]),
  );
  writeFileSync(
    rules,
    '[{ type: pin, component: shop/api, node: node-1 }, { type: pin, component: shop/db, node: node-2 }]',
  );
  async function night(toApi: number, toDb: number) {
    const history = ['--history', '--confirm', '1e-6', '--db', join(folder, 'berth.db')];
    const args = [
      'kube',
      'plan',
      cluster,
      '--traffic',
      '-',
      '--constraints',
      rules,
      '--effort',
      'fast',
      '--json',
      ...history,
    ];
    const { stdout, stderr } = await berth(args, {
      stdin: `from,to,rate,bytes\nweb,api,${toApi},1000\nweb,db,${toDb},1000\n`,
    });
    expect(stdout, stderr).not.toBe('');
    const { verdict, workloads } = JSON.parse(stdout);
    return [verdict.action, ...Object.keys(workloads.at(-1).planned)];
  }
  expect(await night(9000, 100)).toEqual(['keep', 'node-0']);
  expect(await night(8800, 110)).toEqual(['apply', 'node-1']);
  expect(await night(100, 9000)).toEqual(['keep', 'node-0']);
});

import { expect, test } from 'vitest';
import type { Plan } from '../../schemas/plan.ts';
import { readAssignments, writePlan } from '../index.ts';

function planOf(...rows: [task: string, node: string, slot: number][]): Plan {
  const assignments = rows.map(([task, node, slot]) => ({ task, node, slot }));
  const workers = [...new Map(assignments.map(({ node, slot }) => [`${node} ${slot}`, { node, slot }])).values()];
  return { assignments, workers } as Plan;
}

test('CSV keeps formulas as text, and lists unplaced tasks', () => {
  const plan = { ...planOf(['=1+1\n2', '@a', 0], ['x;=2', 'b,"c"', 1]), unplaced: [{ task: ' -3', reason: '' }] };
  expect(writePlan(plan, 'csv')).toBe(`task,node,slot\n"'=1+1\n2","'@a",0\n"x;=2","b,""c""",1\n"' -3",,\n`);
});

test('no file holds a raw control character, and CSV gives the names back', async () => {
  const plan = planOf(['\u001b[31mred\u0007', 'a\u009b2J\rb', 0], ['x\\u001b', 'C:\\users', 1]);
  expect(writePlan(plan, 'csv')).toContain('\\u001b[31mred\\u0007,a\\u009b2J\\u000db,0');
  for (const format of ['csv', 'json', 'dot'] as const)
    expect(writePlan(plan, format)).not.toMatch(/(?![\t\n])\p{Cc}/u);
  expect(await readAssignments(new TextEncoder().encode(writePlan(plan, 'csv')))).toEqual(plan.assignments);
});

test('ranks go by their numbers, and take a core each', () => {
  const plan = planOf(['mpi:2', 'b', 3], ['mpi:0', 'a', 0], ['mpi:3', 'a', 0], ['mpi:1', 'a', 1]);
  expect(writePlan(plan, 'metis')).toBe('1\n2\n0\n1\n');
  expect(writePlan(plan, 'rankfile')).toBe('rank 0=a slot=0\nrank 1=a slot=2\nrank 2=b slot=3\nrank 3=a slot=1\n');
});

test('a file that would shift ranks, or that a name would break, is refused', () => {
  expect(() => writePlan(planOf(['0', 'a', 0], ['2', 'a', 0]), 'metis')).toThrow(/no "1"/);
  expect(() => writePlan({ ...planOf(), unplaced: [{ task: 'x', reason: '' }] }, 'metis')).toThrow(/"x" has none/);
  expect(() => writePlan(planOf(['0', 'a slot=1\nrank 1=b', 0]), 'rankfile')).toThrow(/no host name/);
});

test('a drawing nests tasks, marks traffic between nodes, and keeps names as text', () => {
  const odd = 'a"\\N&lt;\n}';
  const inputs = {
    cluster: { nodes: [{ id: 'n', rack: 'r' }, { id: 'm' }] },
    traffic: [
      { flows: [{ from: odd, to: 'b', rate: 2 }] },
      {
        matrix: {
          tasks: [odd, 'b'],
          rates: [
            [0, 4],
            [0, 0],
          ],
        },
      },
    ],
  };
  const dot = writePlan(planOf([odd, 'n', 0], ['b', 'm', 1]), 'dot', inputs);
  expect(dot).toMatch(/label="rack r";\s+subgraph \w+ {\s+label="n";\s+subgraph \w+ {\s+label="slot 0";\s+v0 /);
  expect(dot).toContain('v0 [label="a\\"\\\\N&amp;lt; }"');
  expect(dot).toMatch(/v0 -> v1 \[label="3", .*firebrick/);
});

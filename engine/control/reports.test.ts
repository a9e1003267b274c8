import { expect, test } from 'vitest';
import { writeOfReports } from './reports.ts';
import { Driver } from './testing/driver.ts';
import { PAIRS, START } from './testing/pairs.ts';

test("a job's first snapshot leaves out a report that spans a long stall", () => {
  const { job, at } = new Driver(PAIRS, START);
  const report = (seconds: number, end: number) => {
    const tasks = START.map(({ task }) => ({ task, sent: task === 'a:0' ? [{ to: 'b:0', messages: 6000 }] : [] }));
    return { worker: 'w', seconds, end, tasks };
  };
  const write = writeOfReports(job, [report(900, at), report(60, at + 60_000)], at + 60_000);
  expect(write).toMatchObject({ seconds: 60, traffic: { flows: [{ rate: 100 }] } });
});

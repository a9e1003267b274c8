import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Command, Daemons } from './daemons.ts';

const node = (script: string): Command => [process.execPath, '-e', script];
const IDLE = node('setInterval(() => {}, 1000)');
const never = () => new Promise<never>(() => {});
/** Far longer than a test may take. */
const AN_HOUR = 3600;

let daemons: Daemons;
beforeEach(() => {
  daemons = new Daemons(mkdtempSync(join(tmpdir(), 'berth-daemons-')));
});
afterEach(async () => {
  await daemons.killAll();
  rmSync(daemons.logFolder, { recursive: true });
});

test('a daemon that exits fails every wait, with its name, its code and the end of its log', async () => {
  daemons.start('healthy', IDLE);
  const crash = 'for (let i = 0; i < 99; i++) console.log("line " + i); console.error("no file"); process.exit(20)';
  daemons.start('supervisor', node(crash));
  const outcomes = await Promise.allSettled([
    daemons.waitFor('a false probe', () => false, { seconds: AN_HOUR }),
    daemons.waitFor('a probe that hangs', never, { seconds: AN_HOUR }),
    daemons.sleep(AN_HOUR * 1000),
    daemons.whileAlive(never()),
  ]);
  for (const { reason } of outcomes) {
    expect(reason.message).toMatch(
      /^supervisor exited with code 20\. .*supervisor\.log:\nline 60\n.*line 98\nno file$/s,
    );
  }
  await expect(daemons.waitFor('a true probe', () => true)).rejects.toThrow('supervisor exited');
});

test('the signal that ended a daemon is named', async () => {
  process.kill(daemons.start('nimbus', IDLE).pid, 'SIGKILL');
  await expect(daemons.whileAlive(never())).rejects.toThrow('nimbus was ended by SIGKILL.');
});

test('a program that is missing is named', async () => {
  daemons.start('etcd', [join(daemons.logFolder, 'missing')]);
  await expect(daemons.whileAlive(never())).rejects.toThrow(/^etcd did not start: .*ENOENT/);
});

test('a daemon that is killed on purpose is no failure, and is watched again once restarted', async () => {
  daemons.start('nimbus', IDLE);
  await daemons.kill('nimbus');
  expect(() => daemons.assertAlive()).not.toThrow();
  daemons.start('nimbus', node('process.exit(0)'));
  await expect(daemons.whileAlive(never())).rejects.toThrow('nimbus exited with code 0.');
});

test('a wait that times out gives the probe’s last error as its cause', async () => {
  const refused = new Error('refused');
  const wait = daemons.waitFor('a port', () => Promise.reject(refused), { seconds: 0.05, everyMs: 10 });
  await expect(wait).rejects.toMatchObject({ message: 'Waited 0.05 s for a port.', cause: refused });
});

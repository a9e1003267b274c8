import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Journal, type JournalHeader, readJournal, type Step } from './journal.ts';

const folder = mkdtempSync(join(tmpdir(), 'berth-journal-'));
afterAll(() => rmSync(folder, { recursive: true }));

const header: JournalHeader = {
  ...{ journal: 1, beganAt: '2026-01-01T00:00:00.000Z', fingerprint: 'f', slots: 4 },
  predicted: {
    ...{ meanWaitingSeconds: 0, meanTurnaroundSeconds: 1, weightedTurnaroundSeconds: 1 },
    ...{ makespanSeconds: 1, utilisation: 1, preemptions: 0, jobs: [] },
  },
};
const start: Step = { at: 0, job: 'naïve\njob', step: 'start', flinkId: 'a'.repeat(32) };

function write(path: string, ...entries: (JournalHeader | Step)[]): void {
  const journal = new Journal(path);
  for (const entry of entries) journal.append(entry);
  journal.close();
}

test('cut off at any byte, it gives the steps that were written whole', () => {
  const path = join(folder, 'cut');
  write(path, header, start);
  const whole = readFileSync(path);
  for (let length = 0; length < whole.length; length++) {
    writeFileSync(path, whole.subarray(0, length));
    expect(readJournal(path)).toEqual(length > whole.indexOf('\n') ? { header, steps: [] } : undefined);
  }
  write(path, start);
  expect(readFileSync(path)).toEqual(whole);
});

test.each(['notes', 'notes\nand more', '{"journal":2}\n'])('another file, %j, is refused and left as it is', (text) => {
  const path = join(folder, 'other');
  writeFileSync(path, text);
  expect(() => new Journal(path)).toThrow('Line 1');
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('a damaged line is never skipped', () => {
  const path = join(folder, 'damaged');
  write(path, header);
  appendFileSync(path, `{"at":\n${JSON.stringify(start)}\n`);
  expect(() => readJournal(path)).toThrow('Line 2');
});

test("a living process's lock holds, and a dead one's does not", () => {
  const path = join(folder, 'locked');
  writeFileSync(`${path}.lock`, String(process.ppid));
  expect(() => new Journal(path)).toThrow(`Process ${process.ppid}`);
  writeFileSync(`${path}.lock`, String(2 ** 30));
  write(path, header);
  expect(readJournal(path)?.header).toEqual(header);
});

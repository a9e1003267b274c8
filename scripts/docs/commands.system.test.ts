// Runs the manual's commands as a reader would, taken from the Markdown itself.
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { afterAll, describe, expect, test } from 'vitest';
import { examplesIn, PAGES } from './markdown.ts';

/** Every `berth` command on these must run from a checkout, unless it connects to something. */
const GUIDES = ['README.md', 'docs/batches.md', 'docs/kubernetes.md'];
const BERTH = /^(?:berth|node dist\/berth\.js) /;
const CONNECTS = /--(?:kubeconfig|in-cluster|prometheus|url|apply)\b/;
/** In a page's output, a line that stands for any number of lines. */
const ELISION = '…';

const folder = mkdtempSync(join(tmpdir(), 'berth-docs-'));
for (const name of ['dist', 'examples']) symlinkSync(resolve(name), join(folder, name));
afterAll(() => rmSync(folder, { recursive: true }));

const examplesOn = (page: string) => examplesIn(readFileSync(page, 'utf8'));

/** With none of the developer's variables, so that nothing reaches their cluster or their Berth. */
const shell = (command: string) =>
  execa('bash', ['-c', `berth() { node dist/berth.js "$@"; }; exec 2>&1; ${command}`], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder },
    extendEnv: false,
    stdin: 'ignore',
    reject: false,
  });

/** Without what differs from run to run: ids, timestamps and how long something took. */
const linesOf = (output: string): string[] =>
  output
    .replace(/\b[a-z]+_[0-9A-Za-z]{16,}\b/g, 'ID')
    .replace(/\d{4}-\d\d-\d\d[T ][\d:.]+Z?/g, 'TIME')
    .replace(/\b(in|took) [\d.,]+ m?s\b/g, '$1 TIME')
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());

/** The printed lines, with an elision in place of those that the page leaves out. */
function abridged(printed: readonly string[], shown: readonly string[]): string[] {
  let next = 0;
  const lines = shown.map((line, at) => {
    if (line !== ELISION) return printed[next++];
    next = at === shown.length - 1 ? printed.length : Math.max(next, printed.indexOf(shown[at + 1], next));
    return ELISION;
  });
  return [...lines, ...printed.slice(next)];
}

describe.each(GUIDES)('%s', (page) => {
  const examples = examplesOn(page)
    .map(({ commands, output }) => ({
      commands: commands.filter((command) => BERTH.test(command) && !CONNECTS.test(command)),
      output,
    }))
    .filter(({ commands }) => commands.length > 0);

  test('shows what a command prints', () => {
    expect(
      examples.some(({ output }) => output !== undefined),
      'a `text` block right after an `sh` block',
    ).toBe(true);
  });

  test.each(examples.map((example) => [example.commands.join('; '), example] as const))(
    '%s',
    async (_, { commands, output }) => {
      const printed: string[] = [];
      for (const command of commands) {
        const { exitCode, stdout } = await shell(command);
        expect(exitCode, stdout).toBe(0);
        printed.push(...linesOf(stdout));
      }
      if (output !== undefined) expect(linesOf(output)).toEqual(abridged(printed, linesOf(output)));
    },
  );
});

test('every `berth` command in the manual exists, and has the flags that it is given', async () => {
  const helps = new Map<string, string>();
  const faults: string[] = [];
  for (const page of PAGES)
    for (const part of examplesOn(page).flatMap(({ commands }) => commands.flatMap((line) => line.split(/ [|&]+ /)))) {
      if (!BERTH.test(part)) continue;
      const words = part.replace(BERTH, '').replace(/ #.*/, '').split(/ +/);
      const name = words.slice(0, ['runs', 'jobs', 'keys', 'kube', 'flink'].includes(words[0]) ? 2 : 1).join(' ');
      const help = helps.get(name) ?? (await shell(`berth ${name} --help`)).stdout;
      helps.set(name, help);
      const known = [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)/gm)].flat();
      if (!help.startsWith(`Usage: berth ${name} `)) faults.push(`${page}: berth ${name}`);
      for (const flag of words.filter((word) => /^--?\w/.test(word) && !known.includes(word)))
        faults.push(`${page}: berth ${name} ${flag}`);
    }
  expect([...helps.keys()]).toContain('kube plan');
  expect(faults).toEqual([]);
});

import { Command } from 'commander';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ClusterFileOptions, PlanFormat, TopologyFileOptions, TrafficFileOptions } from '../../schemas/files.ts';
import { seeded } from '../../scripts/testing/seeds.ts';
import {
  CLUSTER_FORMATS,
  PLAN_FORMATS,
  TOPOLOGY_FORMATS,
  TRAFFIC_FORMATS,
  withReadingOptions,
} from './commands/job-flags.ts';
import { withFlagNames } from './files.ts';
import { amount, percent } from './numbers.ts';
import { table } from './table.ts';
import { harmless, render, widthOf, wrap } from './text.ts';

test('JSON that is made harmless keeps its value', () => {
  const text = fc.string({
    unit: fc.oneof(fc.nat(0xa0), fc.integer({ min: 0x2000, max: 0x2070 })).map(String.fromCharCode),
  });
  const keepsValue = (value: string) => JSON.parse(harmless(JSON.stringify(value))) === value;
  fc.assert(fc.property(text, keepsValue), seeded());
});

test('columns line up under wide, combining and escaped characters', () => {
  const columns = [
    { title: 'Name', cell: (name: string) => name },
    { title: 'N', cell: () => '1' },
  ];
  const lines = table(['東京', 'e\u0301', '\u001b', 'hidden'], columns, 3).map((line) => render(line, false));
  expect(lines).toEqual(['Name    N', '東京    1', 'e\u0301       1', '\\u001b  1', 'and 1 more (--all shows them)']);
});

test('text wraps at spaces, and a long word stays whole', () => {
  expect(wrap('a bb ccc toolongword d', 6)).toEqual(['a bb', 'ccc', 'toolongword', 'd']);
});

test('text that fits is left as it is, and control characters count as they are shown', () => {
  expect(wrap('  e\u0301 x', 5)).toEqual(['  e\u0301 x']);
  expect(wrap('\u001b[1m a\nb', 10)).toEqual(['\\u001b[1m', 'a\\u000ab']);
});

test('a joined emoji is two columns wide', () => {
  expect(widthOf('👩\u200d💻')).toBe(2);
});

test('figures are not rounded into a false all or nothing', () => {
  expect([0, 0.0004, 0.004, 0.996, 0.9999, 1, 12.5].map(percent)).toEqual([
    '0%',
    '<0.1%',
    '0.4%',
    '99.6%',
    '>99.9%',
    '100%',
    '1,250%',
  ]);
  expect([0.00123, 12.34, 1234567.8, null].map(amount)).toEqual(['0.00123', '12.3', '1,234,568', '-']);
});

test("the readers' options are named as flags", () => {
  expect(withFlagNames('Set the option `format`, or the options `from` and `ignoreUsed`.', 'traffic')).toBe(
    'Set --traffic-format, or --from and --ignore-used.',
  );
});

// The flags list them apart from the schemas, so that --help need not load those.
test('the flags offer every format', () => {
  const formatsOf = (options) => options.shape.format.unwrap().options.filter((format) => format !== 'auto');
  expect([TRAFFIC_FORMATS, CLUSTER_FORMATS, TOPOLOGY_FORMATS, PLAN_FORMATS]).toEqual([
    ...[TrafficFileOptions, ClusterFileOptions, TopologyFileOptions].map(formatsOf),
    PlanFormat.options,
  ]);
});

test('every option of the readers has the flag that its messages name', () => {
  const flags = withReadingOptions(new Command()).options.map(({ long }) => long);
  const names = Object.keys({ ...TrafficFileOptions.shape, ...ClusterFileOptions.shape });
  expect(flags).toEqual(expect.arrayContaining(names.map((name) => withFlagNames(`\`${name}\``, 'traffic'))));
});

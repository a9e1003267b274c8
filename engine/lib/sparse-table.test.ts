import { expect, it } from 'vitest';
import { TEST_RUNS, TEST_SEED } from '../../scripts/testing/seeds.ts';
import { Random } from './random.ts';
import { SparseTable } from './sparse-table.ts';

it('keeps hashed rows equal to plain ones as entries come and go', () => {
  const random = new Random(TEST_SEED);
  const [plain, hashed] = [new SparseTable([7], 500), new SparseTable([7], 500, 0)];
  const held = [];
  for (let step = 0; step < 3000 * TEST_RUNS; step++) {
    const adding = held.length < 7 && (held.length === 0 || random.below(3) > 0);
    const block = adding ? random.below(500) : held.splice(random.below(held.length), 1)[0];
    if (adding) held.push(block);
    for (const table of [plain, hashed]) table.add(0, block, adding ? 1 : -1);
    const blocks = [block, ...held];
    expect(blocks.map((at) => hashed.get(0, at))).toEqual(blocks.map((at) => plain.get(0, at)));
  }
});

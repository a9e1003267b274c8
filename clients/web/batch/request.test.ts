import { expect, test } from 'vitest';
import { asking } from './request.ts';

test("a review's name tells what it supposes, and not what the last one did", () => {
  const doubled = asking({ name: 'prod' }, { whatIf: { load: 2 }, aim: 'own' });
  expect(doubled.name).toBe('prod, with 2× the load');
  const lost = asking(doubled, { whatIf: { lose: { racks: ['east'] } }, aim: 'own' });
  expect(lost.name).toBe('prod, with the loss of rack east');
  expect(asking(lost, { whatIf: { load: 1 }, aim: 'own' })).toEqual({ name: 'prod' });
});

test('the fewest nodes take the place of the lowest price', () => {
  const { jobs } = asking({ options: { goal: 'price' }, jobs: [{}] }, { whatIf: {}, aim: 'pack' });
  expect(jobs).toEqual([{ options: { goal: 'traffic', placement: 'pack' } }]);
});

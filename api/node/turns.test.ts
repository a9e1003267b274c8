import { expect, test } from 'vitest';
import { createTurns } from './turns.ts';

test("a tenant's burst holds up one request of another by a single one of its own", async () => {
  const awaitTurn = createTurns();
  const started: string[] = [];
  await Promise.all(['a1', 'a2', 'a3', 'b1'].map((name) => awaitTurn(name[0]).then(() => started.push(name))));
  expect(started).toEqual(['a1', 'b1', 'a2', 'a3']);
});

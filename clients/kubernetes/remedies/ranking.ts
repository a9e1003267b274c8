import { least, max } from 'd3-array';

/** A remedy that restarts more pods comes first only if it gains this share more. */
const NOTICEABLE = 0.05;

/** `netGain` is what a remedy gains beyond the price of its restarts. Of equals, the earlier comes first. */
export function ranked<Remedy extends { netGain: number; restarts: number }>(remedies: readonly Remedy[]): Remedy[] {
  const best = max(remedies, ({ netGain }) => netGain) ?? 0;
  const contenders = remedies.filter(({ netGain }) => netGain >= Math.min(best, best * (1 - NOTICEABLE)));
  const first = least(contenders, ({ restarts }) => restarts);
  return first ? [first, ...ranked(remedies.filter((remedy) => remedy !== first))] : [];
}

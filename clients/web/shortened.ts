/** Where the name first differs from each of the others. If it is the start of one, its own last letter. */
function forksOf(letters: readonly string[], others: readonly string[]): Set<number> {
  const forks = new Set<number>();
  for (const other of others) {
    let at = 0;
    for (const letter of other) {
      if (letter !== letters[at]) break;
      at++;
    }
    forks.add(Math.min(at, letters.length - 1));
  }
  return forks;
}

/**
 * A name cut to about `most` letters, for a picture. The letters that tell it from the names beside it always stay;
 * then those around them, and the name's start and end.
 */
export function shortened(name: string, beside: readonly string[], most: number): string {
  const letters = [...name];
  if (letters.length <= most) return name;
  const others = beside.filter((other) => other !== name);
  const forks = forksOf(letters, others);
  // What follows a fork says more than what leads up to it, which the other name has too.
  const distanceTo = (fork: number, at: number) => (at >= fork ? at - fork : 2.5 * (fork - at));
  const rankOf = (at: number) =>
    Math.min(3 + at, 2 + 2 * (letters.length - at), ...Array.from(forks, (fork) => distanceTo(fork, at)));
  const ranks = letters.map((_, at) => rankOf(at));
  const kept = new Set(forks);
  const text = () => letters.flatMap((letter, at) => (kept.has(at) ? letter : at === 0 || kept.has(at - 1) ? '…' : []));
  for (const at of [...letters.keys()].sort((a, b) => ranks[a] - ranks[b])) {
    if (kept.has(at)) continue;
    kept.add(at);
    if (text().length > most) kept.delete(at);
  }
  return text().join('');
}

/** A computation that yields its progress, from 0 to 1, after each step, so that its driver can report it and cancel. */
export type Steps<Result> = Generator<number, Result, void>;

export function runToEnd<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** The same steps, each reporting the progress that `map` makes of its own. */
export function* mapProgress<Result>(steps: Steps<Result>, map: (progress: number) => number): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield map(step.value);
  }
}

/** The steps as the `index`-th of `count` equal parts of a longer computation. */
export const asPart = <Result>(steps: Steps<Result>, index: number, count: number): Steps<Result> =>
  mapProgress(steps, (progress) => (index + progress) / count);

/** Huber's loss is linear beyond this many standard deviations, so that one bad measurement cannot drag a fit far. */
const HUBER = 1.345;
const ROUNDS = 30;
const NUDGE = 1e-4;

/** One measurement: how many standard deviations a model is off from it, and how much it counts. */
export interface Residual {
  readonly error: number;
  readonly weight: number;
}

type Residuals = (point: readonly number[]) => readonly Residual[];

function lossAt(point: readonly number[], residuals: Residuals): number {
  const huber = (size: number): number => (size <= HUBER ? size * size : HUBER * (2 * size - HUBER));
  const misfit = residuals(point).reduce((sum, { error, weight }) => sum + weight * huber(Math.abs(error)), 0);
  return point.reduce((sum, value) => sum + value * value, misfit);
}

/** Huber regression with a standard normal prior on each coordinate, by Gauss-Newton steps with a halving line search. */
export function robustFit(dimensions: number, residuals: Residuals): number[] {
  let point = new Array<number>(dimensions).fill(0);
  let loss = lossAt(point, residuals);
  for (let round = 0; round < ROUNDS; round++) {
    const step = newtonStep(point, residuals);
    const before = loss;
    for (let length = 1; length > 1e-3 && loss === before; length /= 2) {
      const next = point.map((value, i) => value + length * step[i]);
      const nextLoss = lossAt(next, residuals);
      if (nextLoss < loss) [point, loss] = [next, nextLoss];
    }
    if (before - loss < 1e-6) break;
  }
  return point;
}

function newtonStep(point: readonly number[], residuals: Residuals): number[] {
  const here = residuals(point);
  const weights = here.map(({ error, weight }) => weight * Math.min(1, HUBER / Math.abs(error)));
  const slopes = point.map((value, i) =>
    residuals(point.with(i, value + NUDGE)).map(({ error }, row) => (error - here[row].error) / NUDGE),
  );
  const dot = (a: readonly number[], b: readonly number[]): number =>
    weights.reduce((sum, weight, row) => sum + weight * a[row] * b[row], 0);
  const errors = here.map(({ error }) => error);
  return solve(
    slopes.map((slope, i) => [
      ...slopes.map((other, j) => dot(slope, other) + Number(i === j)),
      -dot(slope, errors) - point[i],
    ]),
  );
}

/** Gauss-Jordan elimination. Each row ends in its right-hand side; the matrix is positive definite and needs no pivoting. */
function solve(rows: number[][]): number[] {
  for (let pivot = 0; pivot < rows.length; pivot++)
    for (let row = 0; row < rows.length; row++) {
      const factor = row === pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      rows[row] = rows[row].map((value, column) => value - factor * rows[pivot][column]);
    }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

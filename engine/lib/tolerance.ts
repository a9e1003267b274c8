/** The relative tolerance with which sums are compared with limits. */
export const TOLERANCE = 1e-9;

export const exceeds = (amount: number, limit: number): boolean => amount > limit * (1 + TOLERANCE);

export const excessOver = (amount: number, limit: number): number => (exceeds(amount, limit) ? amount - limit : 0);

/** Whether rounding cannot explain the difference between two amounts that are not negative. */
export const differ = (a: number, b: number): boolean => Math.abs(a - b) > TOLERANCE * Math.min(a, b);

/** The limit as a scheduler applies it: half the tolerance, so that the checker agrees however it rounds its sums. */
export const withMargin = (limit: number): number => limit * (1 + TOLERANCE / 2);

// Exponential smoothing over a short and a long horizon, of which the one that has lately forecast better is used. A
// sample far outside the usual noise is set aside: it is dropped if the next is usual again, and replaces the history
// if such samples last.

/** What smoothing needs of a kind of value. */
export interface Space<Value> {
  /** (1 − weight) × older + weight × newer. */
  blend(older: Value, newer: Value, weight: number): Value;
  /** The size of the difference over the mean size of the two: from 0 to 2. */
  distance(a: Value, b: Value): number;
}

interface Mean<Value> {
  readonly value: Value;
  /** How much time it averages. */
  readonly seconds: number;
  /** Its variance, in units of one sample's. */
  readonly variance: number;
  /** Its recent distance from each next sample. */
  readonly error: number;
}

export interface Smoothed<Value> {
  /** One for each horizon. */
  readonly means: readonly Mean<Value>[];
  /** The usual distance of a sample from the truth, and how many samples that is based on. */
  readonly noise: number;
  readonly samples: number;
  /** The unusual samples, while it is open whether they last. */
  readonly shift: { readonly mean: Mean<Value>; readonly since: number } | null;
}

export interface Sampled<Value> {
  readonly value: Value;
  readonly seconds: number;
  /** In milliseconds. */
  readonly at: number;
}

const HORIZON_SECONDS = [2400, 6 * 3600];
/** The short mean is the noisier, so its error must be below this share of the long one's. */
const SHORT_MUST_BEAT = 0.97;
/** A sample is unusual when it is this many times the noise away, and at least `LEAST_SHIFT`. */
const SHIFT_NOISES = 3;
const LEAST_SHIFT = 0.15;
/** Stands in until a second sample has shown the noise. */
const ASSUMED_NOISE = 0.2;
/** Noise and forecast errors are averaged over about this many samples. */
const ERRORS_KEPT = 10;

const meanOf = <Value>(value: Value, seconds: number): Mean<Value> => ({ value, seconds, variance: 1, error: 0 });

export const startSmoothing = <Value>({ value, seconds }: Sampled<Value>): Smoothed<Value> => ({
  means: HORIZON_SECONDS.map(() => meanOf(value, seconds)),
  noise: ASSUMED_NOISE,
  samples: 0,
  shift: null,
});

const bestMean = <Value>({ means: [short, long] }: Smoothed<Value>): Mean<Value> =>
  short.error < SHORT_MUST_BEAT * long.error ? short : long;

export const estimateOf = <Value>(smoothed: Smoothed<Value>): Value => bestMean(smoothed).value;

/** How far the estimate is likely to be from the truth, as a share of it. 0 until there is any sign of noise. */
export const standardErrorOf = <Value>(smoothed: Smoothed<Value>): number =>
  smoothed.samples === 0 ? 0 : smoothed.noise * Math.sqrt(bestMean(smoothed).variance);

/** The same history, with each value rewritten. A shift that was open is forgotten. */
export const mapSmoothed = <Value>(smoothed: Smoothed<Value>, map: (value: Value) => Value): Smoothed<Value> => ({
  ...smoothed,
  means: smoothed.means.map((mean) => ({ ...mean, value: map(mean.value) })),
  shift: null,
});

function extend<Value>(space: Space<Value>, mean: Mean<Value>, sample: Sampled<Value>, horizon: number): Mean<Value> {
  const seconds = Math.min(mean.seconds, horizon) + sample.seconds;
  const weight = sample.seconds / seconds;
  return {
    value: space.blend(mean.value, sample.value, weight),
    seconds,
    variance: (1 - weight) * (1 - weight) * mean.variance + weight * weight,
    error: mean.error + (space.distance(mean.value, sample.value) - mean.error) / ERRORS_KEPT,
  };
}

/** The distance of a sample from a mean holds the mean's own error too, which is taken out. */
function withNoise<Value>(smoothed: Smoothed<Value>, distance: number, from: Mean<Value>): Smoothed<Value> {
  const samples = Math.min(smoothed.samples + 1, ERRORS_KEPT);
  const seen = distance / Math.sqrt(1 + from.variance);
  return { ...smoothed, samples, noise: smoothed.noise + (seen - smoothed.noise) / samples };
}

/** Takes in a sample. `shifted` says that unusual samples have now lasted `confirmSeconds`, and replaced the history. */
export function smooth<Value>(
  space: Space<Value>,
  smoothed: Smoothed<Value>,
  sample: Sampled<Value>,
  confirmSeconds: number,
): { smoothed: Smoothed<Value>; shifted: boolean } {
  const { shift } = smoothed;
  const usual = bestMean(smoothed);
  const distance = space.distance(usual.value, sample.value);
  const threshold = Math.max(LEAST_SHIFT, SHIFT_NOISES * smoothed.noise);
  const fromShift = shift ? space.distance(shift.mean.value, sample.value) : Infinity;
  if (distance <= threshold && distance <= fromShift) {
    // A dropped spike raises the noise a little, so that bursts which keep coming are averaged in the end.
    const learned = withNoise(smoothed, shift ? 2 * threshold : distance, usual);
    const means = smoothed.means.map((mean, index) => extend(space, mean, sample, HORIZON_SECONDS[index]));
    return { smoothed: { ...learned, means, shift: null }, shifted: false };
  }
  const learned = shift ? withNoise(smoothed, fromShift, shift.mean) : smoothed;
  const mean = shift ? extend(space, shift.mean, sample, Infinity) : meanOf(sample.value, sample.seconds);
  const since = shift?.since ?? sample.at;
  if (sample.at - since < 1000 * confirmSeconds)
    return { smoothed: { ...learned, shift: { mean, since } }, shifted: false };
  return { smoothed: { ...learned, means: HORIZON_SECONDS.map(() => mean), shift: null }, shifted: true };
}

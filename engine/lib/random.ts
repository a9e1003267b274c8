const EXPONENTIALS = exponentialQuantiles(1024);

/** A seeded xorshift128 generator. It uses 32-bit integer steps alone, so every runtime draws the same numbers. */
export class Random {
  private readonly state = new Int32Array(4);

  constructor(seed: number) {
    let mixed = (seed | 0) ^ Math.imul(Math.floor(seed / 0x100000000) | 0, 0x27d4eb2f);
    for (let word = 0; word < 4; word++) {
      mixed = (mixed + 0x9e3779b9) | 0;
      let bits = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
      bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
      this.state[word] = bits ^ (bits >>> 16);
    }
  }

  /** 30 random bits, which V8 keeps as a small integer on every platform. */
  bits(): number {
    const state = this.state;
    const oldest = state[0] ^ (state[0] << 11);
    const newest = state[3];
    state[0] = state[1];
    state[1] = state[2];
    state[2] = newest;
    const next = newest ^ (newest >>> 19) ^ oldest ^ (oldest >>> 8);
    state[3] = next;
    return next >>> 2;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    return this.bits() * (1 / 0x40000000);
  }

  /** Exponentially distributed, with a mean of 1. */
  exponential(): number {
    return EXPONENTIALS[this.bits() & 1023];
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number {
    return (this.fraction() * bound) | 0;
  }

  /** The numbers 0 to `count - 1` in random order. */
  permutation(count: number): Int32Array {
    const order = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      const j = this.below(i + 1);
      order[i] = order[j];
      order[j] = i;
    }
    return order;
  }
}

/** -ln(u) at evenly spaced u, by integrating 1 / u: `Math.log` may round differently on another runtime. */
function exponentialQuantiles(count: number): Float64Array {
  const quantiles = new Float64Array(count);
  quantiles[0] = 0.5 / count;
  for (let i = 1; i < count; i++) quantiles[i] = quantiles[i - 1] + 1 / (count - i);
  return quantiles;
}

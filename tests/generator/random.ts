/** A seeded source of choices (splitmix32). */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x2c1b3c6d);
  }

  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    const remixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((remixed ^ (remixed >>> 15)) >>> 0) % limit;
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Runs one of the makers, each as often as its weight says. */
  weighted<T>(choices: readonly (readonly [number, () => T])[]): T {
    let left = this.below(choices.reduce((sum, [weight]) => sum + weight, 0));
    return choices.find(([weight]) => (left -= weight) < 0)![1]();
  }

  /** From `least` to `most` results of `make`. */
  several<T>(least: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}

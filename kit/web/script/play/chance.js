// Sources of chance.

/** @import {Below} from "../types.js" */

export const token = () => Math.random().toString(36).slice(2);

/** @type {Below} */
export const anyBelow = (count) => Math.floor(Math.random() * count);

/** Marsaglia's xorshift, for draws that can be repeated. @type {(seed: number) => Below} */
export function seeded(seed) {
  let state = seed | 0 || 1;
  return (count) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
}

// What kit/web/exported.py writes, and the shapes that several files here share.

/**
 * @typedef {object} Machine Its arrays are named as in the Python classes.
 * @property {string} code
 * @property {boolean} repeats
 * @property {number[]} starts
 * @property {number[]} judged
 * @property {number[]} action by position, as are the next five
 * @property {number[]} result
 * @property {number[]} box
 * @property {number[]} fixed
 * @property {number[]} alike
 * @property {number[]} firstEdge
 * @property {number[]} child by edge, as are the next four
 * @property {number[]} move
 * @property {number[]} slot
 * @property {number[]} marked
 * @property {number[]} styles a bit for each style of opponent that would play it
 * @property {number[]} numbers by box, as are the next five
 * @property {number[]} firstSlot
 * @property {number[]} runsDry
 * @property {number[]} hasHeart
 * @property {number[]} isRefilled
 * @property {number[]} keepsLastBead
 * @property {number[]} slotBox by slot, as are the next three
 * @property {number[]} start
 * @property {number[]} blunders
 * @property {string[]} beads
 * @property {string[]} moves
 * @property {([target: number, beads: number, keeps: boolean] | null)[]} rewards by result
 * @property {boolean} refills by its recipe
 * @property {boolean} showsSlips
 * @property {boolean} shared
 * @property {boolean} keepsColours
 * @property {number | null} mostBeads
 * @property {number | null} mostOfColour
 * @property {number} mostCounted
 * @property {string[]} columns of its log
 * @property {Record<string, {only: number | null, thresholds: number[], coaches: boolean}>} opponents
 */

/**
 * @typedef {object} Data
 * @property {Machine} machine
 * @property {{atoms: any[], cells: string}} pack
 * @property {number} kit in the pack, as are the next three
 * @property {number[]} looks by position
 * @property {Record<number, number>} labels by box number
 * @property {Record<string, number>} charts by opponent, and "real" for boxes whose operator slips
 * @property {Record<number, string>} moveWords
 * @property {Record<string, string>} who by opponent
 * @property {number[]} scores by result
 * @property {Record<string, string>} messages
 * @property {string[] | null} english the messages that are not translated; null for all
 * @property {Record<string, Record<string, string>>} forms of a word, by the names that a translation gives them
 */

/** @typedef {[slot: number, beads: number]} Change */
/** @typedef {(count: number) => number} Below Gives one of 0 to count - 1, by chance. */
/** @typedef {Record<string, string>} Row A row of the log, by column. */
/** @typedef {["move" | "bead", string]} Tap */

export {};

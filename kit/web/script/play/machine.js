// A machine's boxes, bead rules and positions, from web/machine_data.py. Names are as in the Python classes.

/** @import {Change} from "../types.js" */
import { range } from "./lists.js";

/** @typedef {Record<string, number[]>} Columns A list of records, as one list for each field. */
/** @typedef {{positions: Columns, cells: number[], edges: Columns}} Batch */

/**
 * @typedef {object} Box
 * @property {number} index
 * @property {number} number
 * @property {number} label the position that it shows
 * @property {number[]} slots
 * @property {number} runsDry
 * @property {number} hasHeart
 * @property {number} isRefilled
 * @property {number} keepsLastBead
 *
 * @typedef {object} Slot
 * @property {Box} box
 * @property {string} name
 * @property {number} colour
 * @property {number} start
 * @property {number} whenEmpty what its empty box is refilled with; 1 if the kit plays on, and 0 if it resigns
 * @property {number} move on the label's board
 * @property {number} child the position that this leads to
 * @property {number} blunders
 * @property {number} good as on a class's check list, as are the next two
 * @property {number} listed
 * @property {number} guarded
 *
 * @typedef {object} Edge
 * @property {number} child
 * @property {number} move
 * @property {number} slot
 * @property {number} marked
 * @property {number} styles a bit for each style of opponent that would play it. Only play.html has it
 *
 * @typedef {object} Position
 * @property {number} id
 * @property {number} action
 * @property {number} result
 * @property {number} end
 * @property {number} box
 * @property {number} alike
 * @property {number} doomed whether the machine loses from here against good play. Only play.html has it
 * @property {number[]} cells
 * @property {Edge[]} edges those that can be played: just one, where the rulebook gives the machine's move
 *
 * @typedef {object} Learning
 * @property {([target: number, beads: number, keeps: boolean] | null)[]} rewards by result
 * @property {boolean} refills by its recipe
 * @property {boolean} playsOn
 * @property {boolean} renews
 * @property {boolean} guided
 * @property {boolean} showsSlips
 * @property {boolean} shared
 * @property {boolean} keepsColours
 * @property {number | null} mostBeads
 * @property {number | null} mostOfColour
 *
 * @typedef {object} MachineData
 * @property {string} code
 * @property {boolean} repeats
 * @property {number[]} starts
 * @property {number[]} judged
 * @property {string[]} moves
 * @property {string[]} letters by colour, as a log writes them
 * @property {Columns} boxes
 * @property {Columns} slots
 * @property {Batch} batch
 * @property {Learning} learning
 * @property {Record<string, {only: number | null, thresholds: number[], coaches: boolean}>} opponents
 */

/** @type {(columns: Columns) => any[]} */
function recordsOf(columns) {
  const fields = Object.entries(columns);
  return fields[0][1].map((_, index) => Object.fromEntries(fields.map(([name, values]) => [name, values[index]])));
}

export class Machine {
  /**
   * @param {MachineData} data
   * @param {(ids: number[]) => Promise<Batch>} [fetchPositions] for a kit too large to be sent whole
   */
  constructor(data, fetchPositions) {
    this.code = data.code;
    this.repeats = data.repeats;
    this.starts = data.starts;
    this.judged = data.judged;
    this.moves = data.moves;
    this.learning = data.learning;
    this.opponents = data.opponents;
    this.fetchPositions = fetchPositions;
    /** @type {Box[]} */
    this.boxes = recordsOf(data.boxes).map((box, index) => ({ ...box, index, slots: range(box.firstSlot, box.endSlot) }));
    /** @type {Slot[]} */
    this.slots = recordsOf(data.slots).map((slot) => {
      const box = this.boxes[slot.box];
      return { ...slot, box, name: `${box.number}${data.letters[slot.colour]}` };
    });
    this.start = data.slots.start;
    this.slotNamed = new Map(this.slots.map(({ name }, slot) => [name, slot]));
    this.boxNumbered = new Map(this.boxes.map((box) => [box.number, box]));
    /** By id. @type {Position[]} */
    this.positions = [];
    /** Those that it came with, each before any that leads to it, but for a repeat. */
    this.backwards = this.take(data.batch).reverse();
  }

  /** @param {Batch} batch @returns {Position[]} */
  take({ positions, cells, edges }) {
    const [all, squares] = [recordsOf(edges), cells.length / positions.id.length];
    let end = 0;
    return recordsOf(positions).map((position, index) => {
      end += position.edges;
      const own = { cells: cells.slice(index * squares, (index + 1) * squares), edges: all.slice(end - position.edges, end) };
      return (this.positions[position.id] ??= { ...position, ...own });
    });
  }

  /** @param {number[]} ids */
  async need(ids) {
    const missing = ids.filter((id) => !this.positions[id]);
    if (missing.length && this.fetchPositions) this.take(await this.fetchPositions(missing));
  }

  /** Makes sure of every position that one move from here leads to. @param {Position} position */
  needNext(position) {
    return this.need(position.edges.map((edge) => edge.child));
  }

  /** @param {Box[]} boxes */
  needLabels(boxes) {
    return this.need(boxes.flatMap((box) => [box.label, ...box.slots.map((slot) => this.slots[slot].child)]));
  }

  /** Each once, in the order of their numbers. @param {Iterable<number>} slots */
  boxesOf(slots) {
    const boxes = new Set([...slots].map((slot) => this.slots[slot].box));
    return [...boxes].sort((one, other) => one.number - other.number);
  }

  /** A new kit's beads, but for these slots. @param {Change[]} changed */
  contentsWith(changed) {
    const contents = [...this.start];
    for (const [slot, beads] of changed) contents[slot] = beads;
    return contents;
  }
}

// The game in progress, played afresh from its taps: the twin of history/in_progress.py.

/** @import {Tap} from "../types.js" */
/** @import {Box, Machine} from "./machine.js" */
import { sum } from "./lists.js";
import { LUCK, OPPONENT, Round } from "./round.js";

/** Its round waits for a choice of move or for a bead; other moves play themselves. The table is believed over the log. */
export class Game {
  /** @param {Machine} machine @param {number[]} contents @param {number} starter */
  constructor(machine, contents, starter) {
    this.machine = machine;
    this.round = new Round(machine, [...contents], starter);
    /** Those that it could play. @type {Tap[]} */
    this.taps = [];
    /** The beads as they really were when it began. */
    this.before = [...contents];
    /** Found to differ from the log. @type {Set<Box>} */
    this.corrected = new Set();
    /** Whether the open box was empty, so that the operator must first refill it. */
    this.refilled = false;
  }

  /** It stops at a tap that cannot be played. @param {Tap[]} taps */
  async follow(taps) {
    const { machine, round } = this;
    while (round.result === null) {
      await machine.needNext(round.position);
      const hasChoice = round.action === OPPONENT || round.box || (round.action === LUCK && round.position.edges.length > 1);
      if (!hasChoice) round.playFixedMove();
      else {
        this.refilled ||= !sum(round.inside) && round.openBox();
        const tap = taps[this.taps.length];
        if (!tap || !this.play(tap)) break;
        this.taps.push(tap);
      }
    }
    return this;
  }

  /** @param {Tap} tap */
  play([kind, name]) {
    const { machine, round } = this;
    const [{ box }, edge, slot] = [round, round.edgeNamed(name), machine.slotNamed.get(name) ?? -1];
    if (kind === "move" && !box && (edge || (edge === null && round.action === OPPONENT))) round.play(edge);
    else if (kind === "bead" && box && name === "empty") this.findEmpty(box);
    else if (kind === "bead" && box?.slots.includes(slot)) {
      if (!round.contents[slot]) this.believe(box, (each) => (each === slot ? 1 : round.contents[each]));
      this.refilled = false;
      round.playBead(slot);
    } else return false;
    return true;
  }

  /** @param {Box} box */
  findEmpty(box) {
    const { machine, round } = this;
    // Such a box is made like the class's, which is what the log holds.
    const isCopied = machine.learning.shared && box.hasHeart;
    if (!isCopied && round.openBox()) this.believe(box, () => 0);
    this.refilled = round.openBox();
    if (!this.refilled) round.findEmpty();
  }

  /** What the box is found to hold takes the place of any refill. @param {Box} box @param {(slot: number) => number} beads */
  believe(box, beads) {
    const { round } = this;
    round.refills = round.refills.filter(([slot]) => !box.slots.includes(slot));
    for (const slot of box.slots) this.before[slot] = round.contents[slot] = beads(slot);
    this.corrected.add(box);
  }
}

/** A finished game again, for its last move. @type {(machine: Machine, starter: number, moves: string[]) => Promise<Round>} */
export async function retraced(machine, starter, moves) {
  const round = new Round(machine, machine.start, starter);
  for (const name of moves) {
    await machine.needNext(round.position);
    round.play(round.edgeNamed(name) ?? null);
  }
  return round;
}

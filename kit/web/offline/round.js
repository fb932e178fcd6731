// One game of a kit, a move at a time: the twin of machine/round.py and machine/repeats.py.

/** @import {Change, Machine} from "./types.js" */
import { BY_BEAD, BY_REPLY, LATER, inside, learn, range, refill, repair, slipShown, sum } from "./rules.js";

export const ACTIONS = ["over", "opponent", "box", "opening", "winning", "forced", "blocking", "hopeless"];
export const OVER = 0;
export const OPPONENT = 1;
export const BOX = 2;
export const WIN = 0;
export const DRAW = 1;
export const LOSS = 2;

/** @type {(machine: Machine, position: number) => number[]} */
export const edgesOf = (machine, position) => range(machine.firstEdge[position], machine.firstEdge[position + 1]);

/** @type {(contents: number[], changes: Change[], sign?: number) => void} */
export function apply(contents, changes, sign = 1) {
  for (const [slot, beads] of changes) contents[slot] += sign * beads;
}

/** It changes the `contents` that it is given, by refills and by `finish`. */
export class Round {
  /** @param {Machine} machine @param {number[]} contents @param {number} starter */
  constructor(machine, contents, starter) {
    this.machine = machine;
    this.contents = contents;
    this.starter = starter % machine.starts.length;
    this.position = machine.starts[this.starter];
    /** @type {{position: number, edge: number | null, slot: number | null}[]} */
    this.steps = [];
    /** @type {number[]} */
    this.drawn = [];
    /** @type {Change[]} */
    this.refills = [];
    /** @type {number | null} */
    this.result = null;
    /** The bead by which its defeat shows that somebody slipped. @type {number | null} */
    this.slip = null;
    /** The boxes of this game, and the human's turns since the last of them. */
    this.met = { boxes: new Set(), turns: new Set() };
    this.arrive();
  }

  get action() {
    return this.result === null ? this.machine.action[this.position] : OVER;
  }

  /** The index of the box to shake now, or -1. */
  get box() {
    return this.action === BOX ? this.machine.box[this.position] : -1;
  }

  get inside() {
    return inside(this.machine, this.contents, this.box, this.drawn);
  }

  get moveNames() {
    return this.steps.map(({ edge }) => (edge === null ? "resign" : this.machine.moves[this.machine.move[edge]]));
  }

  /** @param {string} name */
  edgeNamed(name) {
    const { machine } = this;
    return edgesOf(machine, this.position).find((edge) => machine.moves[machine.move[edge]] === name);
  }

  /** The move that a bead of the open box stands for. @param {number} slot */
  edgeFor(slot) {
    const { machine } = this;
    return edgesOf(machine, this.position).find((edge) => machine.marked[edge] && machine.slot[edge] === slot) ?? null;
  }

  /** False if the box has no bead to give, even after any refill. */
  openBox() {
    const added = refill(this.machine, this.contents, this.box, this.drawn);
    apply(this.contents, added);
    this.refills.push(...added);
    return sum(this.inside) > 0;
  }

  playWithoutBead() {
    const edge = this.machine.fixed[this.position];
    this.play(edge < 0 ? null : edge);
  }

  /** Without an edge, the side to move resigns. @param {number | null} edge @param {number | null} slot */
  play(edge, slot = null) {
    const { machine, position, action } = this;
    this.steps.push({ position, edge, slot });
    if (slot !== null) this.drawn.push(slot);
    if (edge === null) this.result = action === OPPONENT ? WIN : LOSS;
    else {
      this.position = machine.child[edge];
      if (this.action === OVER) this.result = machine.result[this.position];
      else if (this.repeatsAt(this.position)) this.result = DRAW;
      else this.arrive();
    }
    if (this.result === LOSS) this.slip = slipShown(machine, this.contents, this.drawn);
  }

  /** Whether this bead's box was repaired or spared. @param {number} slot */
  isStarred(slot) {
    const { refills, slotBox } = this.machine;
    return slot === this.slip || (!refills && this.refills.some(([added]) => slotBox[added] === slotBox[slot]));
  }

  /** @param {number} position */
  repeatsAt(position) {
    const { machine, met } = this;
    const [action, form] = [machine.action[position], machine.alike[position]];
    return machine.repeats && (action === BOX ? met.boxes.has(form) : action === OPPONENT && met.turns.has(form));
  }

  arrive() {
    const form = this.machine.alike[this.position];
    if (this.action === BOX) this.met = { boxes: this.met.boxes.add(form), turns: new Set() };
    if (this.action === OPPONENT) this.met.turns.add(form);
  }

  /** Applies the result to the beads, and returns what that changed. @param {boolean} lostLast the game before */
  finish(lostLast) {
    const [last, before] = this.steps.slice(-2).reverse();
    const replied = before && before.slot !== null && last.edge !== null;
    const finish = last.slot !== null ? BY_BEAD : replied ? BY_REPLY : LATER;
    const { machine, contents, slip } = this;
    let changes = learn(machine, contents, this.drawn, this.result ?? DRAW, finish);
    if (slip !== null) changes = lostLast ? repair(machine, contents, machine.slotBox[slip]) : [];
    apply(this.contents, changes);
    return changes;
  }
}

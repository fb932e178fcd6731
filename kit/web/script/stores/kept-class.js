// One class in the browser's storage: what its teacher has tapped.

/** @import {ClassMemo, ClassState} from "../types.js" */
/** @import {Keeper} from "./keeper.js" */
import { data, machine, words } from "../kit.js";
import { hearCalls, newClassMemo } from "../play/calls.js";
import { losingSlots, worstCase } from "../play/exact.js";
import { inOrder } from "../play/lists.js";

/** @type {(memo: ClassMemo) => string} */
const worthKeeping = ({ calls, won }) => JSON.stringify([calls.map(({ bead, round }) => [bead, round]), won]);

export class KeptClass {
  /** @param {Keeper} keeper @param {number} number */
  constructor(keeper, number) {
    this.keeper = keeper;
    this.number = number;
    this.key = `${machine.code}/class-${number}`;
  }

  get version() {
    return this.keeper.read(this.key) ?? "";
  }

  /** @returns {ClassMemo} */
  get memo() {
    return { ...newClassMemo(), ...JSON.parse(this.version || "{}") };
  }

  set memo(memo) {
    this.keeper.write(this.key, JSON.stringify(memo));
  }

  get pending() {
    return worthKeeping(this.memo) !== (this.keeper.read(`${this.key}/downloaded`) ?? worthKeeping(newClassMemo()));
  }

  noteDownload() {
    this.keeper.write(`${this.key}/downloaded`, worthKeeping(this.memo));
  }

  /** @returns {ClassState} */
  state() {
    const { number, memo, version, pending } = this;
    const { contents, heard: calls } = hearCalls(machine, memo.calls);
    const isUnbeatableAfter = (/** @type {number} */ round) =>
      !worstCase(machine, hearCalls(machine, calls.filter((call) => call.round <= round)).contents);
    const rounds = worstCase(machine, contents) ? [] : inOrder([0, ...calls.map((call) => call.round)]);
    const groups = memo.groups ?? data.usual.groups;
    return {
      ...{ number, version, memo, calls, groups, pending },
      virtual: false,
      round: memo.round,
      toFind: losingSlots(machine, contents).length,
      unbeatableAfter: rounds.find(isUnbeatableAfter) ?? null,
      band: data.classBands[groups - 1] ?? null,
      noBand: words("teach.no-forecast", { most: data.classBands.length }),
      tables: [],
      join: null,
      notices: this.keeper.works ? [] : [words("teach.not-kept")],
    };
  }
}

// A class's list of calls as a file, which `matchbox compare` reads too.

/** @import {ClassMemo, ClassState, Upload} from "../types.js" */
import { data, looks, machine, words } from "../kit.js";
import { hearCalls, newClassMemo, roundsPlayed } from "../play/calls.js";
import { range } from "../play/lists.js";
import { csvText, download, readTable, readingsOf } from "./csv.js";
import { Refusal } from "./faults.js";

const TITLES = ["round", "call", "humans won"];
const KIT_CODE = /^[A-Z]{3}-[A-Z]{3}$/;

/** @param {string} code @param {Pick<ClassState, "calls" | "round" | "memo" | "groups">} state */
export function downloadCalls(code, state) {
  const rounds = range(1, roundsPlayed(state) + 1);
  const rows = rounds.flatMap((round) => {
    const [first, ...others] = state.calls.filter((call) => call.round === round).map((call) => call.bead);
    return [[round, first, state.memo.won[round]], ...others.map((bead) => [round, bead, ""])];
  });
  download(`${state.memo.name} calls`, csvText([[code, "", ""], ["groups", state.groups, ""], TITLES, ...rows]));
}

/** @type {(text: string | undefined, least: number, most: number) => boolean} */
const isCount = (text = "", least, most) => /^\d+$/.test(text) && least <= Number(text) && Number(text) <= most;

/** @param {Uint8Array} bytes */
const tableIn = (bytes) => readTable(readingsOf(bytes)[0] ?? "", [/round/i, /call/i]);

/** @type {(file: Upload) => boolean} */
export const isListOfCalls = ({ bytes }) => tableIn(bytes).header >= 0;

const squeezed = (/** @type {string} */ text) => text.replace(/[\s,]/g, "").toUpperCase();

/** The beads that a cell names, as `2Y 5B`, `2 y` or `2 yellow, 5 blue`. @param {string} cell @param {Map<string, string>} inWords */
function beadsIn(cell, inWords) {
  const typed = cell.split(/[\s,]+(?=\d)/).map(squeezed).filter(Boolean);
  return typed.map((bead) => inWords.get(bead) ?? bead);
}

/** For a class that carries on with the next round. @type {(file: Upload) => ClassMemo} */
export function readCalls({ name: file, bytes }) {
  const { rows, header } = tableIn(bytes);
  if (header < 0) throw new Refusal(words("teach.no-list", { file }));
  const other = rows.flat().find((cell) => KIT_CODE.test(cell) && cell !== machine.code);
  if (other) throw new Refusal(words("offline.other-kit", { file, other, code: machine.code }));
  const places = TITLES.map((title) => rows[header].findIndex((cell) => cell.toLowerCase() === title));
  const groups = rows.find((cells) => /^groups$/i.test(cells[0]))?.[1];
  const memo = { ...newClassMemo(), name: file.replace(/[\W_]*(calls)?( \(\d+\))?\.[^.]*$/, "").slice(0, data.most.letters) };
  if (isCount(groups, 1, data.most.groups)) memo.groups = Number(groups);
  const inWords = new Map(machine.slots.map(({ box, colour, name }) => [squeezed(box.number + looks.colours[colour].words), name]));
  rows.forEach((cells, index) => {
    if (index <= header || !cells.join("")) return;
    const [round, beads = "", won] = places.map((place) => cells[place]);
    const calls = beadsIn(beads, inWords).map((bead) => ({ bead, round: Number(round) }));
    memo.calls.push(...calls);
    const stand = hearCalls(machine, memo.calls).contents;
    const sound = calls.every(({ bead }) => stand[machine.slotNamed.get(bead) ?? -1] === 0);
    if (!sound || !isCount(round, 1, data.most.rounds - 1) || (won && !isCount(won, 0, data.most.groups))) {
      throw new Refusal(words("teach.bad-row", { file, row: index + 1 }));
    }
    if (won) memo.won[Number(round)] = Number(won);
    memo.round = Math.max(memo.round, Number(round) + 1);
  });
  return { ...memo, calls: hearCalls(machine, memo.calls).heard };
}

// A table's log as a file. Columns that the page does not know are kept.

/** @import {Row} from "../types.js" */
import { data, words } from "../kit.js";
import { csvText, readTable } from "./csv.js";
import { Refusal } from "./faults.js";

export const MOST_ROWS = 20_000;
const SPREADSHEET_VALUE = /^([^\p{L}]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)/iu;
const LOWER_CASE = ["winner", "moves", "event", "source", "began"];

/** @typedef {{team: string, rows: Row[], lines: number[]}} Part One kit's rows, and their numbers in a spreadsheet. */

export function now() {
  const ahead = -new Date().getTimezoneOffset();
  const clock = new Date(Date.now() + ahead * 60_000).toISOString().slice(0, 19);
  return `${clock}${ahead < 0 ? "-" : "+"}${new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16)}`;
}

/** @param {Row[]} rows */
export function logText(rows) {
  const columns = [...new Set([...data.columns, ...rows.flatMap(Object.keys)])];
  /** @type {(row: Row, column: string) => string} */
  const cell = (row, column) => (["player", "moves"].includes(column) ? row[column]?.replace(SPREADSHEET_VALUE, "'$&") : row[column]);
  return csvText([columns, ...rows.map((row) => columns.map((column) => cell(row, column)))]);
}

/** Each different, so that no cell is lost. @type {(titles: string[], width: number) => string[]} */
function columnsOf(titles, width) {
  const known = (/** @type {string} */ title) => [...data.columns, "began"].find((name) => name === title.toLowerCase());
  const names = Array.from({ length: width }, (_, place) => known(titles[place] ?? "") ?? titles[place] ?? "");
  return names.map((name, place) => (name && names.indexOf(name) === place ? name : `${name} (${place + 1})`.trim()));
}

/** @type {(columns: string[], cells: string[]) => Row} */
function rowOf(columns, cells) {
  const tidy = (/** @type {string} */ column, /** @type {string} */ text) =>
    LOWER_CASE.includes(column) ? text.toLowerCase() : column === "beads" ? text.toUpperCase() : text;
  return Object.fromEntries(cells.flatMap((text, place) => (text ? [[columns[place], tidy(columns[place], text)]] : [])));
}

/** An empty cell belongs to the team above. @type {(whole: Part, column: string) => Part[]} */
function partsBy({ rows, lines }, column) {
  /** @type {Map<string, Part>} */
  const parts = new Map();
  let team = "";
  rows.forEach((row, index) => {
    team = row[column] || team;
    const part = parts.get(team.toLowerCase()) ?? { team, rows: [], lines: [] };
    part.rows.push(row);
    part.lines.push(lines[index]);
    parts.set(team.toLowerCase(), part);
  });
  return [...parts.values()];
}

/** @param {Part} part */
const gameNumbers = ({ rows }) => rows.filter((row) => row.game && !row.event).map((row) => parseInt(row.game));
/** @param {Part} part */
const isOneRun = (part) => gameNumbers(part).every((number, index, all) => !index || number > all[index - 1]);

/**
 * One part, or one for each team if the game numbers start again for each.
 * @param {string} file @param {string} text @returns {Part[]}
 */
export function readLog(file, text) {
  const { rows: cells, header } = readTable(text, [/winner/i, /moves|beads/i]);
  const columns = columnsOf(cells[header] ?? [], cells.reduce((most, each) => Math.max(most, each.length), 0));
  /** @type {Part} */
  const whole = { team: "", rows: [], lines: [] };
  cells.forEach((each, index) => {
    const row = header >= 0 && index > header ? rowOf(columns, each) : {};
    if (!(row.winner || row.moves || row.beads || row.event)) return;
    whole.rows.push(row);
    whole.lines.push(index + 1);
  });
  if (!whole.rows.length) throw new Refusal(words("offline.no-log", { file }));
  if (whole.rows.length > MOST_ROWS) throw new Refusal(words("offline.too-large", { file, most: MOST_ROWS }));
  const teams = columns.find((title) => data.teamWords.some((word) => title.toLowerCase().startsWith(word)));
  if (isOneRun(whole) || !teams) return [whole];
  const parts = partsBy(whole, teams);
  return parts.every(isOneRun) ? parts : [whole];
}

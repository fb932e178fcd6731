// The log as a file: written as matchbox writes it, and read also as a spreadsheet saves it again.

/** @import {Machine, Row} from "./types.js" */

const SPREADSHEET_VALUE = /^([^\p{L}]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)/iu;
const LOWER_CASE = ["winner", "moves", "event", "source", "began"];

export function now() {
  const ahead = -new Date().getTimezoneOffset();
  const clock = new Date(Date.now() + ahead * 60_000).toISOString().slice(0, 19);
  return `${clock}${ahead < 0 ? "-" : "+"}${new Date(Math.abs(ahead) * 60_000).toISOString().slice(11, 16)}`;
}

/** @type {(machine: Machine, rows: Row[]) => string} */
export function logText({ columns }, rows) {
  /** @type {(row: Row, column: string) => string} */
  const cell = (row, column) => {
    const text = row[column] ?? "";
    const safe = column === "player" && SPREADSHEET_VALUE.test(text) ? `'${text}` : text;
    return /[",;]/.test(safe) ? `"${safe.replace(/"/g, '""')}"` : safe;
  };
  const lines = [columns, ...rows.map((row) => columns.map((column) => cell(row, column)))];
  return `\ufeff${lines.map((cells) => `${cells.join(",")}\r\n`).join("")}`;
}

/** @type {(line: string, mark: string) => string[]} */
function cellsOf(line, mark) {
  const cell = new RegExp(`${mark} *(?:"((?:[^"]|"")*)"|([^${mark}]*))`, "g");
  const found = [...(mark + line).matchAll(cell)];
  return found.map(([, quoted, bare]) => (quoted?.replace(/""/g, '"') ?? bare).trim().replace(/^'/, ""));
}

/** The rows that hold anything, each with its number in a spreadsheet. @type {(machine: Machine, text: string) => [number, Row][]} */
export function readLog({ columns }, whole) {
  const lines = whole.split(/\r\r\n|\r\n|\r|\n/);
  const header = lines.slice(0, 100).findIndex((line) => /winner/i.test(line) && /moves|beads/i.test(line));
  if (header < 0) return [];
  const mark = lines[header].match(/[,;\t]/)?.[0] ?? ",";
  const titles = cellsOf(lines[header].toLowerCase(), mark);
  return lines.flatMap((line, index) => {
    const cells = index > header ? cellsOf(line, mark) : [];
    /** @type {Row} */
    const row = {};
    for (const column of columns) {
      const text = cells[titles.indexOf(column)];
      if (text) row[column] = LOWER_CASE.includes(column) ? text.toLowerCase() : column === "beads" ? text.toUpperCase() : text;
    }
    return row.winner || row.moves || row.beads || row.event ? [[index + 1, row]] : [];
  });
}

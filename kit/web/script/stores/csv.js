// Tables as files: written for a spreadsheet, and read as one saves them.

const FORMULA = /^[=+\-@]./s;
const CODE_PAGES = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 1258, 874].map((number) => `windows-${number}`),
  ...["macintosh", "shift_jis", "gbk", "big5", "euc-kr"],
];
export const MOST_BYTES = 10_000_000;

/** With the mark by which Excel knows UTF-8. @param {unknown[][]} rows */
export function csvText(rows) {
  const cell = (/** @type {unknown} */ value) => {
    const text = `${value ?? ""}`.replace(FORMULA, "'$&");
    return /[",;\t\r\n]/.test(text) ? `"${text.replace(/"/g, '""')}"` : text;
  };
  return `\ufeff${rows.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  anchor.download = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "log"}.csv`;
  anchor.click();
}

/** Every text that these bytes could be. A browser cannot tell a code page, so its user must choose. @param {Uint8Array} bytes */
export function readingsOf(bytes) {
  const read = (/** @type {string} */ label) => new TextDecoder(label).decode(bytes);
  const unicode = read({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8");
  if (!unicode.includes("\ufffd")) return [unicode];
  return [...new Set(CODE_PAGES.map(read))].filter((text) => !/[\ufffd\x80-\x9f]/.test(text));
}

/**
 * The rows of cells, and which of them has the titles. That is -1 if no row has them all.
 * @param {string} text @param {RegExp[]} titles
 */
export function readTable(text, titles) {
  const hasTitles = (/** @type {string} */ line) => titles.every((title) => title.test(line));
  const mark = text.split(/[\r\n]+/, 100).find(hasTitles)?.match(/[,;\t]/)?.[0] ?? ",";
  const cell = new RegExp(`(?: *"((?:[^"]|"")*)" *|([^${mark}\\r\\n]*))(${mark}|\\r*\\n|\\r|$)`, "g");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of text.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replace(/""/g, '"') ?? bare).trim().replace(/^'/, ""));
    if (end !== mark) rows.push([]);
  }
  return { rows, header: rows.slice(0, 100).findIndex((cells) => hasTitles(cells.join(mark))) };
}

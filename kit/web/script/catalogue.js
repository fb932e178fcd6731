// Messages, filled in as text/catalogue.py does it.

import { Html, escape } from "./views/html.js";

/**
 * @typedef {object} Messages
 * @property {Record<string, string>} texts by key
 * @property {string[] | null} english the keys that are not translated; null for all
 * @property {Record<string, Record<string, string>>} forms of a word, by the names that a translation gives them
 */

const PLURAL_CLASSES = ["zero", "one", "two", "few", "many"];
const BOLD = /\*(.+?)\*/g;

/** A share that is only an upper bound. */
export class AtMost extends Number {}

/** @param {number[]} numbers */
function ranges(numbers) {
  const sorted = [...numbers].sort((one, other) => one - other);
  const [firsts, lasts] = [-1, 1].map((step) => sorted.filter((each) => !sorted.includes(each + step)));
  return firsts.map((first, index) => (first === lasts[index] ? first : `${first}-${lasts[index]}`)).join(", ");
}

/** @typedef {ReturnType<typeof grammarOf>} Grammar */

/** A language's plurals and lists. @param {string} language */
function grammarOf(language) {
  const plurals = new Intl.PluralRules(language);
  const own = /** @type {string[]} */ (plurals.resolvedOptions().pluralCategories);
  const lists = { "": new Intl.ListFormat(language), or: new Intl.ListFormat(language, { type: "disjunction" }) };
  return { plurals, lists, classes: PLURAL_CLASSES.filter((name) => own.includes(name)) };
}

export class Catalogue {
  /** @param {Messages} messages @param {string} language */
  constructor({ texts, forms, english }, language) {
    this.messages = texts;
    this.forms = forms;
    const [own, ours] = [grammarOf(language), grammarOf("en-GB")];
    this.grammar = (/** @type {string} */ key) => (english && !english.includes(key) ? own : ours);
    this.numbers = [0, 1].map((digits) => new Intl.NumberFormat(language, { minimumFractionDigits: digits, maximumFractionDigits: digits }));
  }

  /** The key, made more exact by each detail that has a message. @param {string} key @param {(string | false)[]} details */
  variant(key, ...details) {
    return details.reduce((/** @type {string} */ exact, detail) => (`${exact}.${detail}` in this.messages ? `${exact}.${detail}` : exact), key);
  }

  /** @param {string} key @param {Record<string, any>} facts */
  text(key, facts = {}) {
    return this.filled(this.messages[key].replace(BOLD, "$1"), facts, String, this.grammar(key));
  }

  /** Only a message's own stars make bold, and never those in a user's name. @param {string} key @param {Record<string, any>} facts */
  html(key, facts = {}) {
    return new Html(this.filled(escape(this.messages[key]).replace(BOLD, "<b>$1</b>"), facts, escape, this.grammar(key)));
  }

  /** @param {string} message @param {Record<string, any>} facts @param {(text: string) => string} escaped @param {Grammar} grammar @returns {string} */
  filled(message, facts, escaped, grammar) {
    return message.replace(/\{(\w+)(?::((?:[^{}]|\{[^{}]*\})*))?\}/g, (_, name, how = "") => {
      const value = facts[name];
      const [way, formName] = how.split("@");
      const inflected = (/** @type {any} */ word) => this.forms[word]?.[formName] ?? word;
      if (!how.includes("|")) return escaped(this.field(Array.isArray(value) ? value.map(inflected) : inflected(value), way, grammar));
      const forms = how.split("|");
      const form = forms[grammar.classes.indexOf(grammar.plurals.select(value))] ?? forms[forms.length - 1];
      return form.split("#").map((/** @type {string} */ part) => this.filled(part, facts, escaped, grammar)).join(escaped(this.field(value, "", grammar)));
    });
  }

  /** @param {any} value @param {string} how @param {Grammar} grammar @returns {string} */
  field(value, how, grammar) {
    if (how === "%") return this.percent(value);
    if (how === "ranges") return ranges(value);
    if (Array.isArray(value)) return how === "," ? value.join(", ") : grammar.lists[how ? "or" : ""].format(value.map(String));
    return typeof value === "number" && how !== "d" ? this.numbers[0].format(value) : `${value}`;
  }

  /** It never rounds to 0% or 100% what is not exactly that. @param {number | AtMost} given @returns {string} */
  percent(given) {
    const share = Number(given);
    if (given instanceof AtMost) return this.text("number.at-most", { share: this.percent(share > 0.999 ? 1 : Math.max(share, 0.001)) });
    if ((share > 0 && share < 0.001) || (share > 0.999 && share < 1 - 1e-12)) return this.text(share < 0.5 ? "number.tiny" : "number.nearly-all");
    const digits = Number((share > 0 && share < 0.0995) || (share > 0.99 && share <= 0.999));
    const scaled = 100 * share * 10 ** digits;
    const rounded = scaled % 1 === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled); // as Python breaks a tie
    return this.text("number.percent", { number: this.numbers[digits].format(rounded / 10 ** digits) });
  }
}

// Texts in the browser's own storage. One that the browser refuses stays in memory, and is tried again.

const PREFIX = "matchbox-1/"; // the 1 is this format's version

/** What is stored may be damaged, and a browser may throw at the mention of its storage. @type {<T>(work: () => T, otherwise: T) => T} */
export function tried(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

const stored = (/** @type {string} */ key) => tried(() => localStorage.getItem(PREFIX + key), null);

/** @type {(key: string, text: string | null) => boolean} */
const put = (key, text) =>
  tried(() => {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
    return true;
  }, false);

export class Keeper {
  constructor() {
    /** Each with the stored text that it is to replace. @type {Map<string, {text: string | null, over: string | null}>} */
    this.unkept = new Map();
    this.hasStorage = put("probe", "1") && put("probe", null);
  }

  get works() {
    return this.hasStorage && !this.unkept.size;
  }

  keys() {
    const ours = tried(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
    const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...this.unkept.keys()]);
    return [...keys].filter((key) => this.unkept.get(key)?.text !== null).sort();
  }

  /** @param {string} key */
  read(key) {
    const waiting = this.unkept.get(key);
    return waiting ? waiting.text : stored(key);
  }

  /** Null removes it. What another tab has stored meanwhile is never overwritten. @param {string} key @param {string | null} text */
  write(key, text) {
    const waiting = this.unkept.get(key);
    this.unkept.set(key, { text, over: waiting ? waiting.over : stored(key) });
    for (const [each, { text: latest, over }] of this.unkept) {
      if (stored(each) === over && (latest === over || put(each, latest))) this.unkept.delete(each);
    }
  }
}

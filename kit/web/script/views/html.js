// Writes HTML in which a user's text stays text, and brings the page into line with it.

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Our own markup, which is all that `html` does not escape. */
export class Html {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}

/** For an element's text, or an attribute in double quotes. @param {string} text */
export const escape = (text) => text.replace(/[&<>"]/g, (sign) => ENTITIES[sign]);

/** @type {(value: unknown) => string} */
function written(value) {
  if (value instanceof Html) return value.text;
  if (Array.isArray(value)) return value.map(written).join("");
  return value === null || value === undefined || value === false ? "" : escape(`${value}`);
}

/** A list is written item by item. Null, undefined and false are left out. @type {(parts: TemplateStringsArray, ...values: unknown[]) => Html} */
export const html = (parts, ...values) => new Html(parts.reduce((text, part, index) => text + written(values[index - 1]) + part));

/** @type {(node: Node) => string} */
const keyOf = (node) => `${node.nodeName} ${node instanceof Element ? node.id : ""}`;

/** The node from `first` on that can become `wanted`. Only one with an id is looked for further on. @type {(first: ChildNode | null, wanted: Node) => ChildNode | null} */
function counterpart(first, wanted) {
  let old = first;
  while (old && wanted instanceof Element && wanted.id && keyOf(old) !== keyOf(wanted)) old = old.nextSibling;
  return old && keyOf(old) === keyOf(wanted) ? old : null;
}

/** @param {Node} old @param {Node} wanted */
function update(old, wanted) {
  if (old.isEqualNode(wanted)) return;
  if (!(old instanceof Element && wanted instanceof Element)) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const { name } of [...old.attributes]) if (!wanted.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  updateChildren(old, wanted);
}

/** @param {Element} parent @param {Node} wanted */
function updateChildren(parent, wanted) {
  let next = parent.firstChild;
  const removeUntil = (/** @type {Node | null} */ end) => {
    for (let gone = next; gone && gone !== end; gone = next) {
      next = gone.nextSibling;
      gone.remove();
    }
  };
  for (const node of [...wanted.childNodes]) {
    const old = counterpart(next, node);
    if (!old) parent.insertBefore(node, next);
    else {
      removeUntil(old);
      update(old, node);
      next = old.nextSibling;
    }
  }
  removeUntil(null);
}

/** Elements stay where they can, with their focus and what is typed in them. A new id makes a new one. @param {Element} parent @param {Html} content */
export function show(parent, content) {
  const template = document.createElement("template");
  template.innerHTML = content.text;
  updateChildren(parent, template.content);
}

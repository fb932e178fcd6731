// Sends taps down a link and shows what comes back. It knows nothing of games or beads.

/**
 * @typedef {{action: string, value: string, fields: Record<string, string>, file?: string}} Press
 * @typedef {{html?: string, version?: string, go?: string, error?: string, cutOff?: boolean}} Answer
 * @typedef {object} Link
 * @property {(query: string, version: string, press?: Press) => Promise<Answer>} ask
 * @property {boolean} polls
 * @property {boolean} [takesText] of a chosen file; a server is sent its bytes
 * @property {string} query says which boxes are shown, and which is being recounted
 * @property {(place: string) => void} go
 * @property {(query: string) => void} note
 */

const POLL_MS = 1000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
const SHAKE_MS = 650;
const SMALLEST_TEXT = 11;
const MOST_TICKS = 200;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const alarm = /** @type {HTMLElement} */ (document.querySelector("#alarm"));
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const shown = new Map([...main.children].map((part) => [part.id, part.outerHTML]));
/** @type {Link} */
let link;
let presses = 0; // an answer to a poll from before the latest press is out of date
let busy = false;
let lastTap = { x: 0, y: 0, timeStamp: -Infinity };
/** @type {string[]} */
let ticks = [];

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = main) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
/** @type {(event: Event, selector: string) => HTMLElement | null} */
const hit = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

function warn(words = "", cutOff = false) {
  document.body.classList.toggle("cut-off", cutOff);
  if (alarm.textContent !== words) alarm.textContent = words;
}

/** True if the answer holds the page's parts as they are now. @param {Answer} answer */
function receive({ html, version, go, error, cutOff }) {
  if (go !== undefined) link.go(go);
  else if (!version) warn(error ?? alarm.dataset.cutOff, cutOff);
  if (!version) return false;
  if (document.body.classList.contains("cut-off")) warn();
  if (html !== undefined) show(html);
  main.dataset.version = version;
  return true;
}

/** Leaves unchanged parts alone, with whatever is being typed in them. @param {string} html */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const [spoken, whole] = [/** @type {HTMLElement[]} */ ([]), !main.children.length];
  for (const part of [...template.content.children]) {
    const old = document.getElementById(part.id);
    const markup = part.outerHTML;
    if (!whole && (!old || shown.get(part.id) === markup)) continue;
    shown.set(part.id, markup);
    const choices = old ? all("select", old).map((each) => /** @type {HTMLSelectElement} */ (each).value) : [];
    if (old) replace(old, part);
    else main.append(part);
    choices.forEach((value, place) => (part.querySelectorAll("select")[place].value = value));
    spoken.push(...all("[data-speak]", part));
  }
  if (spoken.length) all("#spoken", document)[0].textContent = spoken.map((each) => each.textContent).join(" ");
  if (!focused.isConnected) {
    const same = focused.dataset.action !== "move" && document.getElementById(focused.id);
    (same && !same.matches(":disabled") ? same : all("#prompt")[0])?.focus({ preventScroll: true });
  }
  settle();
}

/** The wall is slow to lay out, so its unchanged boxes stay. @param {Element} old @param {Element} part */
function replace(old, part) {
  const [before, now] = [[...old.children], [...part.children]];
  if (![old, part].every((each) => each.matches("#wall, .wall")) || before.length !== now.length) return old.replaceWith(part);
  before.forEach((child, place) => child.isEqualNode(now[place]) || replace(child, now[place]));
}

function settle() {
  for (const tick of main.querySelectorAll("input")) tick.checked = ticks.includes(tick.id);
  all("[data-fit]").forEach(fit);
}

/** The largest text that the part has room for, if the styles set a most. @param {HTMLElement} part */
function fit(part) {
  let [low, high] = [SMALLEST_TEXT, Number(getComputedStyle(part).getPropertyValue("--most-text")) * innerHeight];
  part.style.fontSize = "";
  if (!high) return;
  const spills = (/** @type {HTMLElement} */ each) => each.scrollWidth > each.clientWidth + 1;
  while (high - low > 0.5) {
    const size = (low + high) / 2;
    part.style.fontSize = `${size}px`;
    if (part.scrollHeight > part.clientHeight + 1 || [part, ...all(".card", part)].some(spills)) high = size;
    else low = size;
  }
  part.style.fontSize = `${low}px`;
}

async function poll() {
  const before = presses;
  if (!busy && !document.hidden) {
    const answer = await link.ask(link.query, main.dataset.version ?? "");
    if (before === presses) receive(answer);
  }
  setTimeout(poll, POLL_MS);
}

/** Without a press, it asks afresh for all the parts. @param {string} query @param {Press} [pressed] */
export async function send(query, pressed) {
  [busy, presses] = [true, presses + 1];
  main.setAttribute("aria-busy", "true");
  const answer = await link.ask(query, pressed ? (main.dataset.version ?? "") : "", pressed);
  all(".shaking")[0]?.classList.remove("shaking");
  if (receive(answer)) {
    warn();
    link.note((link.query = query));
  }
  busy = link.polls && answer.go !== undefined; // the next page is on its way
  main.removeAttribute("aria-busy");
}

/** @param {HTMLElement} element */
async function press(element) {
  const button = /** @type {HTMLButtonElement} */ (element);
  const { form, value, dataset } = button;
  if ((form && !form.reportValidity()) || (dataset.confirm && !confirm(dataset.confirm))) return;
  const fields = /** @type {Record<string, string>} */ (form ? Object.fromEntries(new FormData(form)) : {});
  [busy, presses] = [true, presses + 1];
  if (dataset.shakes && !calm.matches) {
    all(`#${dataset.shakes}`)[0].classList.add("shaking");
    await new Promise((resolve) => setTimeout(resolve, SHAKE_MS));
  }
  await send(form?.dataset.then ?? link.query, { action: dataset.action ?? "", value, fields });
  if (form?.dataset.then) all(`#box-${value}`)[0]?.focus({ preventScroll: true });
  else reveal(dataset.action === "train");
}

/** On a small screen, the answer to a tap may be out of sight. @param {boolean} trained */
function reveal(trained) {
  const news = all("#notices [data-speak], #game .prompt")[0];
  if (trained) all("#training > *")[0]?.scrollIntoView({ block: "nearest" });
  else if (news && news.getBoundingClientRect().top < 0) news.scrollIntoView();
}

/** The answer comes so fast that a second tap would land on the next screen. @param {MouseEvent} tap */
function isDoubleTap(tap) {
  if (!tap.detail) return false; // from the keyboard
  const soon = tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (!(soon && near)) lastTap = tap;
  return soon && near;
}

/** @type {(squares: string | undefined, square: string | undefined) => boolean} */
const among = (squares = "", square = "?") => squares.split(" ").includes(square);

/** A tapped square keeps only its own moves. A second square may settle which. @param {HTMLElement} piece */
function pick(piece) {
  const [[first], moves] = [all(".picked"), all("[data-from]")];
  const own = moves.filter((move) => among(move.dataset.from, piece.dataset.piece));
  const both = own.filter((move) => first !== piece && among(move.dataset.from, first?.dataset.piece));
  if (both.length === 1) return press(both[0]);
  for (const each of all("[data-piece]")) each.classList.toggle("picked", each === piece && piece !== first);
  for (const move of moves) move.hidden = piece !== first && !own.includes(move);
}

/** Shows what a move would take. @param {Event} event */
function preview(event) {
  const takes = hit(event, "[data-takes]")?.dataset.takes;
  for (const each of all("[data-square]")) each.classList.toggle("taken", among(takes, each.dataset.square));
}

/** @param {MouseEvent} tap */
async function follow(tap) {
  const target = hit(tap, "[data-action], [data-piece], [data-presses], [data-here]");
  if (!target) return;
  tap.preventDefault();
  if (busy || isDoubleTap(tap)) return;
  const { action, presses: other, piece } = target.dataset;
  if (action || other) return press(other ? /** @type {HTMLElement} */ (document.getElementById(other)) : target);
  if (piece) return pick(target);
  await send((target.getAttribute("href") ?? "").split("#")[0]);
  all("#recount input")[0]?.focus();
}

/** @param {Event} event */
function change(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const [file, reader] = [input.files?.[0], new FileReader()];
  if (file) {
    reader.onload = () => {
      const [value, read] = [input.dataset.table ?? "", String(reader.result)];
      const data = link.takesText ? read : (read.split(",")[1] ?? "");
      input.value = "";
      send(link.query, { action: "load", value, fields: { name: file.name }, file: data });
    };
    // Our own files and Excel's UTF-8 have a byte-order mark, which overrules the code page.
    if (link.takesText) reader.readAsText(file, "windows-1252");
    else reader.readAsDataURL(file);
  } else if (input.type === "checkbox") {
    ticks = [...ticks.filter((id) => id !== input.id), ...(input.checked ? [input.id] : [])].slice(-MOST_TICKS);
    try {
      sessionStorage.setItem("ticks", ticks.join(" "));
    } catch {} // they then last until a reload
  }
}

/** @param {KeyboardEvent} key */
function type(key) {
  const next = key.key === "Enter" && hit(key, "[data-next]")?.dataset.next;
  if (next || (key.repeat && key.key === "Enter")) key.preventDefault();
  if (next) all(`#${next}`)[0].focus();
  if (key.key === "Escape") all("#cancel")[0]?.click();
}

/** @param {Link} given */
export function start(given) {
  link = given;
  try {
    ticks = (sessionStorage.getItem("ticks") ?? "").split(" ").filter(Boolean);
  } catch {} // the browser keeps nothing for this page
  main.addEventListener("click", follow);
  main.addEventListener("change", change);
  main.addEventListener("keydown", type);
  for (const event of ["pointerover", "focusin"]) main.addEventListener(event, preview);
  addEventListener("resize", settle);
  if (link.polls && main.dataset.version) setTimeout(poll, POLL_MS);
  document.querySelector("#loading")?.remove();
  settle();
}

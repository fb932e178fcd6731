// Turns taps, keys and chosen files into presses. It knows nothing of games or beads.

/** @import {Press} from "./types.js" */
import { words } from "./kit.js";
import { all, main, warn } from "./screen.js";
import { MOST_BYTES } from "./stores/csv.js";
import { noteTick } from "./views/ticks.js";

const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [400, 24];
const COUNTED = "groups"; // whose buttons are meant to be tapped again and again

let lastTap = { x: 0, y: 0, timeStamp: -Infinity };

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const hit = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

/** The answer comes so fast that a second tap would land on the next screen. @param {MouseEvent} tap */
function isDoubleTap(tap) {
  if (!tap.detail) return false; // from the keyboard
  const soon = tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (!(soon && near)) lastTap = tap;
  return soon && near;
}

/** Null if its form is not filled in, or its question is not agreed to. @param {HTMLElement} element @returns {Press | null} */
function pressOf(element) {
  const { form, value, dataset } = /** @type {HTMLButtonElement} */ (element);
  const action = dataset.action ?? "";
  if ((action !== "cancel" && form && !form.reportValidity()) || (dataset.confirm && !confirm(dataset.confirm))) return null;
  const fields = /** @type {Record<string, string>} */ (form ? Object.fromEntries(new FormData(form)) : {});
  return { action, value: dataset.value ?? value, fields };
}

/** Shows what a move would take. @param {Event} event */
function preview(event) {
  const takes = hit(event, "[data-takes]")?.dataset.takes?.split(" ") ?? [];
  for (const each of all("[data-square]")) each.classList.toggle("taken", takes.includes(each.dataset.square ?? ""));
}

/** Tab goes round a dialog, and never out of it. @param {KeyboardEvent} key */
function keepInDialog(key) {
  const stops = all("[role=dialog] :is(input, button)");
  if (!stops.length) return;
  const at = stops.findIndex((stop) => stop === document.activeElement);
  key.preventDefault();
  stops[(Math.max(at, key.shiftKey ? 0 : -1) + (key.shiftKey ? stops.length - 1 : 1)) % stops.length].focus();
}

/** @param {KeyboardEvent} key */
function type(key) {
  const next = key.key === "Enter" && hit(key, "[data-next]")?.dataset.next;
  if (next || (key.repeat && key.key === "Enter")) key.preventDefault();
  if (next) all(`#${next}`)[0].focus();
  if (key.key === "Escape") all("#cancel")[0]?.click();
  if (key.key === "Tab") keepInDialog(key);
}

/** @param {HTMLInputElement} input @returns {Promise<Press | null>} */
async function chosenFile(input) {
  const [chosen] = input.files ?? [];
  if (!chosen) return null;
  const { name, size } = chosen;
  const bytes = size <= MOST_BYTES && new Uint8Array(await chosen.arrayBuffer());
  input.value = ""; // so that the same file can be chosen again
  if (!bytes) warn(words("home.too-large", { file: name, most: MOST_BYTES / 1e6 }));
  return bytes ? { action: input.dataset.loads ?? "", value: "", fields: {}, file: { name, bytes } } : null;
}

/** @param {(press: Press) => void} pressed */
export function listen(pressed) {
  main.addEventListener("click", (tap) => {
    const target = hit(tap, "[data-action], [data-presses]");
    if (!target) return;
    tap.preventDefault();
    const { action = "", presses } = target.dataset;
    if (main.hasAttribute("aria-busy") || (isDoubleTap(tap) && action !== COUNTED)) return;
    const press = pressOf((presses && document.getElementById(presses)) || target);
    if (press) pressed(press);
  });
  main.addEventListener("change", async ({ target }) => {
    const input = /** @type {HTMLInputElement} */ (target);
    if ("tick" in input.dataset) noteTick(input);
    const press = await chosenFile(input);
    if (press) pressed(press);
  });
  document.addEventListener("keydown", type);
  for (const event of ["pointerover", "focusin"]) main.addEventListener(event, preview);
}

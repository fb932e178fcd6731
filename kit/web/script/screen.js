// Shows a page: its frame, its text at a size that fits, what a screen reader hears, and where the focus goes.

/** @import {Page, Place, Store} from "./types.js" */
import { data, isServed, machine } from "./kit.js";
import { html, show } from "./views/html.js";
import { symbols } from "./views/shapes.js";
import { t } from "./views/text.js";

const SMALLEST_TEXT = 11;
const TURNS = ["move", "bead", "shake", "luck", "next", "mended", "save"]; // after which the focus returns to the question

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
export const main = all("main")[0];

let spoken = new Set();
/** The id of the button that opened the dialog. */
let opener = "";

/** @param {Store} store @param {Place} place */
export function showFrame(store, place) {
  const room = machine.learning.shared ? "class" : "projector";
  /** @type {[Place["page"], string, boolean][]} */
  const pages = [
    ["home", isServed ? "page.tables" : "offline.home", true],
    [room, room === "class" ? "teach.title" : "page.projector", isServed || room === "class"],
    ["display", "page.display", isServed],
  ];
  const links = pages.map(([page, key, offered]) =>
    offered && html`<a class="to-${page}" href="${store.link({ page })}" ${page === place.page && html`aria-current="page"`}>${t(key)}</a>`);
  show(all(".top")[0], html`
    ${symbols()}
    <a class="brand" href="${store.link({ page: "home" })}"><img src="${all("link[rel=icon]")[0].getAttribute("href")}" alt=""><span>${data.name}</span></a>
    <nav aria-label="${t("page.pages")}">${links}</nav>`);
  document.body.className = `page-${place.page}`;
  main.replaceChildren();
  scrollTo(0, 0);
}

/** Without words, it clears the alarm. @param {string} words @param {boolean} cutOff */
export function warn(words = "", cutOff = false) {
  const [alarm] = all("#alarm");
  document.body.classList.toggle("cut-off", cutOff);
  if (alarm.textContent !== words) alarm.textContent = words;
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

export const fitAll = () => all("[data-fit]").forEach(fit);

function speak() {
  const texts = all("[data-speak]").map((each) => each.textContent?.replace(/\s+/g, " ").trim());
  const news = texts.filter((text) => text && !spoken.has(text));
  if (news.length) all("#spoken")[0].textContent = news.join(" ");
  spoken = new Set(texts);
}

/** @param {Element | null} before what had the focus @param {boolean} hadDialog @param {string} action */
function refocus(before, hadDialog, action) {
  const [dialog] = all("[role=dialog]");
  for (const part of all("main > *, .top")) part.toggleAttribute("inert", Boolean(dialog) && part !== dialog);
  if (dialog && !hadDialog) {
    opener = before?.id ?? "";
    all("input", dialog)[0].focus();
  } else if (!dialog && (hadDialog || TURNS.includes(action) || !before?.isConnected || before.matches(":disabled"))) {
    ((hadDialog && document.getElementById(opener)) || all("#prompt")[0])?.focus({ preventScroll: true });
  }
}

/** On a small screen, the answer to a tap may be out of sight. @param {string} action */
function reveal(action) {
  const [news] = all("#notices .notice, .prompt");
  if (action === "train") all("#training > *")[0]?.scrollIntoView({ block: "nearest" });
  else if (["count", "cancel", "recount", "page", "pick", "download"].includes(action) || !news) return;
  else if (news.getBoundingClientRect().top < 0) news.scrollIntoView();
  if (TURNS.includes(action)) all("#next")[0]?.scrollIntoView({ block: "nearest" });
}

/** @param {Page} page @param {string} action the press that led to this, if any */
export function showPage(page, action = "") {
  const [before, hadDialog] = [document.activeElement, all("[role=dialog]").length > 0];
  show(main, page.view());
  document.title = [page.title(), data.name].filter(Boolean).join(" · ");
  fitAll();
  speak();
  refocus(before, hadDialog, action);
  if (action) reveal(action);
}

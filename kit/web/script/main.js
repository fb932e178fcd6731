// Opens the page that the address names, passes it each press, and keeps it up to date with its store.

/** @import {Page, Place, Press, Store} from "./types.js" */
import { listen } from "./gestures.js";
import { isServed, machine, words } from "./kit.js";
import { ClassPage } from "./pages/class.js";
import { DisplayPage } from "./pages/display.js";
import { HomePage } from "./pages/home.js";
import { ProjectorPage } from "./pages/projector.js";
import { TablePage } from "./pages/table.js";
import { all, fitAll, main, showFrame, showPage, warn } from "./screen.js";
import { BrowserStore } from "./stores/browser.js";
import { CutOff, Gone, Refusal, Stale } from "./stores/faults.js";
import { ServedStore } from "./stores/served.js";

const [POLL_MS, SHAKE_MS] = [1000, 650];

/** @type {Store} */
const store = isServed ? new ServedStore() : new BrowserStore();
/** Null until it has opened. @type {Page | null} */
let page = null;
/** Counts the jobs begun. Only the latest may show anything. */
let jobs = 0;

/** @param {Place} place @returns {Promise<Page>} */
function opened({ page: name, number }) {
  if (name === "table") return TablePage.open(store, number ?? 0);
  if (name === "class") return ClassPage.open(store, number);
  if (name === "display") return DisplayPage.open(store, number);
  return name === "projector" ? ProjectorPage.open() : HomePage.open(store);
}

/** @param {Place} place */
function go(place) {
  const [link, here] = [new URL(store.link(place), location.href).href, location.href];
  if (link === here) open();
  else location.assign(link);
}

/** @param {unknown} fault */
function report(fault) {
  if (fault instanceof Gone) go({ page: "home" });
  else if (fault instanceof CutOff) warn(fault.message || words("page.cut-off"), true);
  else if (fault instanceof Refusal) warn(fault.message);
  else throw fault;
}

/** Taps wait while it works, and the page is then shown as it is. @param {() => Promise<Place | void>} job */
async function work(job, action = "") {
  const own = ++jobs;
  main.setAttribute("aria-busy", "true");
  try {
    const place = await job().catch(report);
    if (own !== jobs) return;
    if (place) return go(place); // and stays busy until the next page comes
    await machine.needLabels(page?.boxes() ?? []);
    if (page) showPage(page, action);
  } catch (fault) {
    report(fault);
  }
  main.dataset.shown = `${own}`;
  main.removeAttribute("aria-busy");
}

function open() {
  const place = store.place();
  page = null;
  showFrame(store, place);
  return work(async () => {
    const own = jobs;
    const made = await opened(place);
    if (own === jobs) page = made;
    all("#loading")[0]?.remove();
    warn();
  });
}

/** The box shakes for a moment before the screen says what came out. */
async function shaking() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  all("#shaken")[0]?.classList.add("shaking");
  await new Promise((done) => setTimeout(done, SHAKE_MS));
}

/** @param {Page} shown @param {Press} press */
async function act(shown, press) {
  try {
    const [place] = await Promise.all([shown.act(press), press.action === "shake" && shaking()]);
    warn();
    return place;
  } catch (fault) {
    if (!(fault instanceof Stale)) throw fault;
    const state = await shown.read();
    if (state) await shown.take(state);
    warn(words("table.late"));
  }
}

async function poll() {
  const [before, shown] = [jobs, page];
  try {
    if (document.hidden || main.hasAttribute("aria-busy")) return;
    if (!shown) return await open();
    const state = await shown.read();
    if (before !== jobs) return; // the answer is from before the latest press
    if (document.body.classList.contains("cut-off")) warn();
    if (state) await work(() => shown.take(state));
  } catch (fault) {
    report(fault);
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

listen((press) => {
  const shown = page;
  if (shown) work(() => act(shown, press), press.action);
});
addEventListener("hashchange", open);
addEventListener("resize", fitAll);
// The Back button can bring back a page that was waiting for an answer.
addEventListener("pageshow", (event) => event.persisted && open());
open();
setTimeout(poll, POLL_MS);

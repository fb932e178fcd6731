// Sends taps to the server and shows what it answers. It knows nothing of games or beads.

const POLL_MS = 1000;
const PATIENCE_MS = 6000;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;
const SHAKE_MS = 650;

const main = document.querySelector("main");
const alarm = document.querySelector("#alarm");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const shown = new Map([...main.children].map((part) => [part.id, part.outerHTML]));
let presses = 0; // an answer to a poll from before the latest press is out of date
let busy = false;
let cutOff = false;
let lastTap = { x: 0, y: 0, timeStamp: -Infinity };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function warn(words, lost = false) {
  cutOff = lost;
  document.body.classList.toggle("cut-off", lost);
  if (alarm.textContent !== words) alarm.textContent = words;
}

async function ask(options, patience) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const headers = { "x-version": main.dataset.version, "content-type": "application/json" };
  try {
    const url = location.pathname + location.search;
    const response = await fetch(url, { ...options, headers, cache: "no-store", signal: giveUp.signal });
    return { status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** True if the answer holds the page's parts as they are now. */
function receive(answer) {
  if (!answer) {
    warn(alarm.dataset.cutOff, true);
    return false;
  }
  const run = answer.headers.get("x-run");
  if (run && run !== main.dataset.run) {
    location.reload();
    return false;
  }
  const version = answer.headers.get("x-version");
  if (!version) {
    warn(run ? JSON.parse(answer.text).error : answer.text, !run);
    return false;
  }
  if (cutOff) warn("");
  if (answer.status !== 204) show(answer.text);
  main.dataset.version = version;
  return true;
}

/** Leaves unchanged parts alone, with whatever is being typed in them. */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const focused = document.activeElement;
  const spoken = [];
  for (const part of [...template.content.children]) {
    const old = document.getElementById(part.id);
    if (!old || shown.get(part.id) === part.outerHTML) continue;
    shown.set(part.id, part.outerHTML);
    old.replaceWith(part);
    spoken.push(...part.querySelectorAll("[data-speak]"));
  }
  if (spoken.length) {
    document.querySelector("#spoken").textContent = spoken.map((each) => each.textContent).join(" ");
  }
  if (!focused.isConnected) {
    const same = focused.dataset.action !== "move" && document.getElementById(focused.id);
    const next = same && !same.disabled ? same : document.querySelector("#prompt");
    next?.focus({ preventScroll: true });
  }
  restoreTicks();
}

async function poll() {
  const before = presses;
  if (!busy && !document.hidden) {
    const answer = await ask({}, PATIENCE_MS);
    if (before === presses) receive(answer);
  }
  setTimeout(poll, POLL_MS);
}

async function press(button) {
  const { action, confirm: question, shakes } = button.dataset;
  const form = button.form;
  const version = main.dataset.version;
  if ((form && !form.reportValidity()) || (question && !confirm(question))) return;
  const fields = form ? Object.fromEntries(new FormData(form)) : {};
  const body = JSON.stringify({ action, value: button.value ?? button.dataset.value, fields, version });
  busy = true;
  presses += 1;
  main.setAttribute("aria-busy", "true");
  if (shakes && !calm.matches) {
    document.getElementById(shakes).classList.add("shaking");
    await pause(SHAKE_MS);
  }
  const answer = await ask({ method: "POST", body }, PATIENCE_MS * 5);
  const next = answer?.headers.get("location") ?? (answer?.status === 200 && form?.dataset.then);
  if (next) return location.assign(next);
  document.querySelector(".shaking")?.classList.remove("shaking");
  if (receive(answer)) {
    warn("");
    reveal(action);
  }
  busy = false;
  main.removeAttribute("aria-busy");
}

/** On a small screen, the answer to a tap may be out of sight. */
function reveal(action) {
  if (action === "train") return;
  const news = document.querySelector("#notices [data-speak]") ?? document.querySelector("#game .prompt");
  if (news && news.getBoundingClientRect().top < 0) news.scrollIntoView();
}

/** The server answers so fast that a second tap would land on the next screen. */
function isDoubleTap(tap) {
  if (!tap.detail) return false; // from the keyboard
  const soon = tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  const near = Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  if (!(soon && near)) lastTap = tap;
  return soon && near;
}

const pickedBy = (move, piece) => move.dataset.from.split(" ").includes(piece.dataset.piece);

/** Tapping a square leaves only its own moves on the board. A second square may settle which. */
function pick(piece) {
  const first = main.querySelector(".picked");
  const moves = [...main.querySelectorAll("[data-from]")];
  const both = moves.filter((move) => first && first !== piece && pickedBy(move, first) && pickedBy(move, piece));
  if (both.length === 1) return press(both[0]);
  const picked = !piece.classList.contains("picked");
  for (const each of main.querySelectorAll("[data-piece]")) {
    each.classList.toggle("picked", picked && each === piece);
  }
  for (const move of moves) move.hidden = picked && !pickedBy(move, piece);
}

function restoreTicks() {
  const ticks = main.querySelectorAll(".checklist input");
  const done = (sessionStorage.getItem(location.pathname) ?? "").split(" ");
  for (const tick of ticks) tick.checked = done.includes(tick.id);
  if (!ticks.length) sessionStorage.removeItem(location.pathname);
}

main.addEventListener("change", () => {
  const done = [...main.querySelectorAll(".checklist :checked")].map((tick) => tick.id);
  sessionStorage.setItem(location.pathname, done.join(" "));
});

main.addEventListener("click", (tap) => {
  const target = tap.target.closest("[data-action], [data-piece]");
  if (!target) return;
  tap.preventDefault();
  if (busy || isDoubleTap(tap)) return;
  if (target.dataset.action) press(target);
  else pick(target);
});

main.addEventListener("keydown", (key) => {
  if (key.repeat && key.key === "Enter") key.preventDefault();
});

// The Back button can bring back a page that was waiting for an answer.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (main.dataset.version) setTimeout(poll, POLL_MS);
restoreTicks();

// The ticks on checklists, which outlive a reload.

import { html } from "./html.js";

const MOST_TICKS = 200;

/** @type {string[]} */
let ticks = [];
try {
  ticks = (sessionStorage.getItem("ticks") ?? "").split(" ");
} catch {} // the browser keeps nothing for this page

/** @param {string} name */
export const tickBox = (name) => html`<input type="checkbox" id="done-${name}" data-tick ${ticks.includes(`done-${name}`) && "checked"}>`;

/** @param {HTMLInputElement} box */
export function noteTick({ id, checked }) {
  ticks = [...ticks.filter((each) => each !== id), ...(checked ? [id] : [])].slice(-MOST_TICKS);
  try {
    sessionStorage.setItem("ticks", ticks.join(" "));
  } catch {} // they then last until a reload
}

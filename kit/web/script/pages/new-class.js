// Starts a class: a new one, or one that carries on from a list of calls.

/** @import {ClassMemo, Place, Store} from "../types.js" */
import { isServed, words } from "../kit.js";

/** A server puts the tables away, so it asks first. @param {Store} store @param {ClassMemo} memo @param {boolean} loaded @returns {Promise<Place | void>} */
export async function startClass(store, memo, loaded) {
  const closesTables = isServed && (await store.room()).tables.some((table) => !table.closed);
  if (closesTables && !confirm(words("teach.confirm-tables"))) return;
  await store.addClass(memo, loaded);
  return { page: "class" };
}

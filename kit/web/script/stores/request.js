// Asks `matchbox serve`.

import { CutOff, Gone, Refusal, Stale } from "./faults.js";

const [PATIENCE_MS, PATIENCE_FOR_A_CHANGE_MS] = [6000, 30_000];

/**
 * With a `body`, it is a POST. Null says that nothing is new.
 * @param {string} run names the run of the server that sent this page
 * @param {string} path @param {object} [body] @returns {Promise<any>}
 */
export async function request(run, path, body) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), body ? PATIENCE_FOR_A_CHANGE_MS : PATIENCE_MS);
  let response, text;
  try {
    response = await fetch(`/api/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { "content-type": "application/json" },
      cache: "no-store",
      signal: giveUp.signal,
    });
    text = await response.text();
  } catch {
    throw new CutOff();
  } finally {
    clearTimeout(timer);
  }
  const now = response.headers.get("x-run");
  if (!now) throw response.status === 413 ? new Refusal(text) : new CutOff(text);
  if (now !== run) {
    location.reload(); // it may be serving another kit now
    throw new CutOff();
  }
  if (response.status === 404) throw new Gone();
  if (response.status === 409) throw new Stale();
  if (!response.ok) throw new Refusal(JSON.parse(text).error);
  return text ? JSON.parse(text) : null;
}

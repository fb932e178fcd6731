// For pages that show whatever their store says now.

/** Gives null while the answer stays the same. @template T @param {() => Promise<T>} ask @param {() => T} shown */
export async function unlessSame(ask, shown) {
  const state = await ask();
  return JSON.stringify(state) === JSON.stringify(shown()) ? null : state;
}

// Storage that belongs to one tab, so the next person at a shared computer does not get it.

export const OURS = "perceptron-lab.";

/** Storage may be full or forbidden. The page works without it.
 * @template T @param {() => T} use */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

// A closed tab that is opened again gets its storage back, and someone else may be sitting there.
// Such a tab, like a duplicated one, arrives through the history. A host may show us in a frame.
// It keeps only what is as public as the history itself: the links of its pages.
const PRIVATE = ["kept.", "drafts", "unheard"].map((name) => OURS + name);
const timing = ifAllowed(() => top?.performance) ?? performance;
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (timing.getEntriesByType("navigation"));
if (arrival?.type === "back_forward" && !(/** @type {any} */ (document).wasDiscarded)) {
  for (const key of ifAllowed(() => Object.keys(sessionStorage)) ?? [])
    if (PRIVATE.some((start) => key.startsWith(start))) sessionStorage.removeItem(key);
}

/** @param {string} name @returns {Record<string, any>} */
export const recall = (name) => ({
  ...ifAllowed(() => JSON.parse(sessionStorage.getItem(OURS + name) ?? "{}")),
});

/** @param {string} name @param {object} value */
export function remember(name, value) {
  ifAllowed(() => {
    sessionStorage.removeItem(OURS + name); // if the new value does not fit, the old must not return
    sessionStorage.setItem(OURS + name, JSON.stringify(value));
  });
}

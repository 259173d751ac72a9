// Storage that belongs to one tab, so the next person at a shared computer does not get it.

/** @param {string} name @returns {Record<string, any>} */
export function recall(name) {
  try {
    return { ...JSON.parse(sessionStorage.getItem(`perceptron-lab.${name}`) ?? "{}") };
  } catch {
    return {};
  }
}

/** @param {string} name @param {object} value */
export function remember(name, value) {
  try {
    sessionStorage.removeItem(`perceptron-lab.${name}`); // if the new value does not fit, the old must not return
    sessionStorage.setItem(`perceptron-lab.${name}`, JSON.stringify(value));
  } catch {
    // The storage is full or forbidden. The page works without it.
  }
}

// Keeps a text in the browser. Python reads and merges it; this only compares, stores and reports.

/** @typedef {{key: string, longest: number, known?: string, wanted: string | null, keepCopy: boolean, student: string}} Message */

/** @param {HTMLElement} _root @param {Send} send @returns {View<Message>} */
export function create(_root, send) {
  /** @type {Message} */
  let message;
  /** @type {string | undefined} */
  let written;

  // Writes only over a text that Python has seen, so what another tab saved is never lost.
  function synchronise() {
    const { key, longest, known, wanted, keepCopy, student } = message;
    try {
      const whole = localStorage.getItem(key) ?? "";
      const text = whole.slice(0, longest + 1);
      const seen = known !== undefined && [known, wanted, written].includes(text);
      // Each tab has an id of its own, so signing in on another does not change it.
      if (known !== undefined) sessionStorage.setItem(`${key}.student`, student);
      if (!seen) return send({ kind: "stored", text, student: sessionStorage.getItem(`${key}.student`) });
      if (wanted === null || wanted === text) return;
      if (keepCopy && text === known) localStorage.setItem(`${key}.damaged`, whole);
      localStorage.setItem(key, wanted);
      written = wanted;
    } catch {
      if (known === undefined || wanted !== null) send({ kind: "refused" });
    }
  }

  const onStorage = () => message && synchronise();
  addEventListener("storage", onStorage);
  return {
    show(latest) {
      message = latest;
      if (message.known === undefined) written = undefined; // a new session has seen nothing
      synchronise();
    },
    close: () => removeEventListener("storage", onStorage),
  };
}

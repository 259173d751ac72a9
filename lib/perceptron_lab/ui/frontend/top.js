// Scrolls to the top when the page shows another screen, as following a link would.
// And Enter in an answer's box presses Check, as in a form. A real form would hold back the text.

/** @param {HTMLElement} root @returns {View<{screen: string}>} */
export function create(root) {
  let shown = "";
  root.tabIndex = -1;
  /** @param {KeyboardEvent} event */
  function onKey({ key, target, isComposing }) {
    if (key !== "Enter" || isComposing || !(target instanceof HTMLInputElement)) return;
    target.closest(".st-key-answer")?.querySelector("button")?.click();
  }
  addEventListener("keydown", onKey);
  return {
    close: () => removeEventListener("keydown", onKey),
    show({ screen }) {
      if (shown && shown !== screen) {
        root.closest("[data-testid=stMain]")?.scrollTo(0, 0);
        // Tab goes on from the top too, unless the visitor is choosing a place there.
        if (!document.activeElement?.closest(".st-key-places")) root.focus({ preventScroll: true });
      }
      shown = screen;
    },
  };
}

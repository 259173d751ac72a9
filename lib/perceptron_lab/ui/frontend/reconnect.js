// The state of Streamlit's connection, which it shows only as attributes of its root element.

const STATE = "data-test-connection-state";

export const isConnected = () => document.querySelector(`[${STATE}=CONNECTED]`) !== null;

export const isResting = () =>
  isConnected() && document.querySelector("[data-test-script-state=notRunning]") !== null;

/** Whether the page is complete: no run is under way, and no view waits for one. */
export const isIdle = () => isResting() && !document.querySelector(".lab[data-unheard]");

/** Calls `wake` each time the connection returns. @param {() => void} wake @returns {() => void} stops it */
export function onReconnect(wake) {
  const app = document.querySelector(`[${STATE}]`);
  const watcher = new MutationObserver(() => isConnected() && wake());
  if (app) watcher.observe(app, { attributeFilter: [STATE] });
  return () => watcher.disconnect();
}

/** Of a file below the app's root. Only Streamlit's own script knows that root. @param {string} path */
export function addressOf(path) {
  const own = /** @type {HTMLScriptElement} */ (document.querySelector("script[src*='static/js/']"));
  return new URL(`../../${path.replace(/^\//, "")}`, own.src).href;
}

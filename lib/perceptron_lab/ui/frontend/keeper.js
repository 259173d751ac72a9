// Keeps a copy of the visitor's file in this tab, and hands it back when the server has lost its
// own. Python (`kept.py`) says which file is in use, and writes the note that is kept with it.

import { ifAllowed, OURS } from "./kept.js";

/** @typedef {{id: string, name: string, size: number, pasted: boolean}} Tag */
/** @typedef {{noun: string, tag: Tag | null, note: string | null, ask: boolean, wanted: boolean, errand: string | null}} Message */

const PREFIX = `${OURS}kept.`;
const MOST_STORED = 3.5e6; // bytes, compressed; a tab may store about five million characters
const MOST_BROUGHT = 4;

/** What the visitor has brought lately, the newest first. @type {Blob[]} */
let brought = [];
/** The files in use, by noun. They last until a reload. @type {Map<string, {id: string, file: Blob}>} */
const inUse = new Map();

/** @param {Blob | undefined} file */
function bring(file) {
  if (file) brought = [file, ...brought].slice(0, MOST_BROUGHT);
}

/** @param {Event} event */
function notePasted(event) {
  const target = /** @type {Element} */ (event.target);
  const box = target.closest?.(".st-key-paste")?.querySelector("textarea");
  const isKey = event instanceof KeyboardEvent;
  const sent = isKey ? event.key === "Enter" && (event.ctrlKey || event.metaKey) : target.closest?.("button");
  if (box && sent) bring(new Blob([box.value]));
}

addEventListener("change", ({ target }) => bring(/** @type {HTMLInputElement} */ (target).files?.[0]), true);
addEventListener("drop", ({ dataTransfer }) => bring(dataTransfer?.files[0]), true);
addEventListener("click", notePasted, true);
addEventListener("keydown", notePasted, true);

/** @param {Blob} file @param {CompressionStream | DecompressionStream} stream */
const through = (file, stream) => new Response(file.stream().pipeThrough(stream)).arrayBuffer();

/** @param {string} noun @param {Tag} tag */
async function store(noun, tag) {
  const key = `${PREFIX}${noun}.file`;
  const file = brought.find(
    (one) => one.size === tag.size && (one instanceof File ? !tag.pasted : tag.pasted),
  );
  ifAllowed(() => sessionStorage.removeItem(key));
  if (!file) return;
  inUse.set(noun, { id: tag.id, file });
  // A file on the disk can no longer be read once it has been edited or moved.
  const copy = new Blob([await file.arrayBuffer()]);
  inUse.set(noun, { id: tag.id, file: copy });
  const bytes = new Uint8Array(await through(copy, new CompressionStream("gzip")));
  if (bytes.length > MOST_STORED) return;
  let text = tag.id;
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  sessionStorage.setItem(key, text);
}

/** @param {string} noun @param {Tag} tag */
async function stored(noun, tag) {
  const kept = inUse.get(noun);
  if (kept?.id === tag.id) return kept.file;
  const text = sessionStorage.getItem(`${PREFIX}${noun}.file`);
  if (!text?.startsWith(tag.id)) return undefined;
  const bytes = Uint8Array.from(text.slice(tag.id.length), (letter) => letter.charCodeAt(0));
  return new Blob([await through(new Blob([bytes]), new DecompressionStream("gzip"))]);
}

/** @param {HTMLElement} _root @param {Send} send @returns {View<Message>} */
export function create(_root, send) {
  /** @type {string | null} */
  let lastErrand = null;
  let timer = 0;

  /** The file goes up as any other does, through an uploader that Python draws out of sight.
   * @param {File} file @param {string} errand */
  function handOver(file, errand) {
    const input = document.querySelector(`[class*="st-key-${errand}"] input:enabled`);
    if (!(input instanceof HTMLInputElement)) {
      timer = setTimeout(handOver, 50, file, errand);
      return;
    }
    const transfer = new DataTransfer();
    transfer.items.add(file);
    input.files = transfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  return {
    async show({ noun, tag, note, ask, wanted, errand }) {
      const text = ifAllowed(() => sessionStorage.getItem(PREFIX + noun));
      if (ask && (text || wanted)) send({ kind: "note", text });
      if (!tag || !note) return;
      ifAllowed(() => sessionStorage.setItem(PREFIX + noun, note));
      const isNew = inUse.get(noun)?.id !== tag.id && !text?.includes(tag.id);
      if (isNew) await store(noun, tag).catch(() => {});
      if (errand === lastErrand) return;
      lastErrand = errand;
      clearTimeout(timer);
      if (!errand) return;
      const file = await stored(noun, tag).catch(() => undefined);
      if (file) handOver(new File([file], tag.name), errand);
      else send({ kind: "lost" });
    },
    close: () => clearTimeout(timer),
  };
}

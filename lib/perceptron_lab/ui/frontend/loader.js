// The component's entry. Python sends this file inline and fills in the two folder names.

const app = /** @type {HTMLScriptElement} */ (document.querySelector("script[src*='static/js/']"));
const folder = (/** @type {string} */ name) => new URL(`../../component/${name}/`, app.src).href;

/** @param {string} tag @param {object} properties */
const fetched = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );

window.perceptronLab ??= {
  views: "VIEWS_FOLDER",
  plotly: fetched("script", { src: `${folder("PLOTLY_FOLDER")}plotly.min.js` }),
  styled: fetched("link", { rel: "stylesheet", href: `${folder("VIEWS_FOLDER")}views.css` }),
};
// The app was updated while this tab was open. Old and new views must not share a page.
if (window.perceptronLab.views !== "VIEWS_FOLDER") location.reload();

// No `await` at the top level: WebKit would hand this module to a second view before it has run.
/** @param {unknown} component */
export default async (component) => {
  const [{ mount }] = await Promise.all([
    import(`${folder("VIEWS_FOLDER")}mount.js`),
    window.perceptronLab?.styled,
  ]);
  return mount(component);
};

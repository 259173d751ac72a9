// The entry of every view. `app.js` comes in a message of its own, before or after this.

/** @param {unknown} component */
export default async (component) => {
  if (!window.perceptronLab) await new Promise((done) => addEventListener("perceptron-lab", done));
  return window.perceptronLab?.mount(component);
};

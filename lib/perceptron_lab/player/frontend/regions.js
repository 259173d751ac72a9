// Outlines of where a quantity is positive, for drawing.

/** The part of a convex polygon where `heights` (one a corner) is at least 0, and the cut's ends.
 * @param {Point[]} polygon @param {number[]} heights */
export function cut(polygon, heights) {
  /** @type {Point[]} */
  const kept = [];
  /** @type {Point[]} */
  const edge = [];
  polygon.forEach(([x, y], here) => {
    const next = (here + 1) % polygon.length;
    if (heights[here] >= 0) kept.push([x, y]);
    if (heights[here] >= 0 === heights[next] >= 0) return;
    const share = heights[here] / (heights[here] - heights[next]);
    edge.push([x + share * (polygon[next][0] - x), y + share * (polygon[next][1] - y)]);
    kept.push(edge[edge.length - 1]);
  });
  return { kept, edge };
}

/** @param {Point[]} polygon @param {ArrayLike<number>} line  positive where a·x + b·y + c ≥ 0 */
export const cutByLine = (polygon, line) =>
  cut(
    polygon,
    polygon.map(([x, y]) => line[0] * x + line[1] * y + line[2]),
  );

/** The line that weights draw on a field of plain inputs, where their sum equals `level`.
 * @param {Field} field @param {ArrayLike<number>} values @param {number} level @returns {[number, number, number]} */
export function lineOf({ x, y, inputs }, values, level) {
  /** @type {[number, number, number]} */
  const line = [0, 0, values[inputs.length] - level];
  inputs.forEach(({ across, up, shift }, k) => {
    line[0] += (values[k] * up[0] * (across[1] - across[0])) / (x[1] - x[0]);
    line[1] += (values[k] * across[0] * (up[1] - up[0])) / (y[1] - y[0]);
    line[2] -= values[k] * shift;
  });
  return line;
}

export const isCurved = (/** @type {Field} */ field) => field.x.length > 2;

/** The boundary that weights draw, and its two sides, within the visible `corners`.
 * @param {Field} field @param {ArrayLike<number>} values @param {number} level @param {Point[]} corners
 * @returns {{edge: Point[][], sides: [Point[][], Point[][]]}} */
export function regions(field, values, level, corners) {
  if (!isCurved(field)) return straightRegions(lineOf(field, values, level), corners);
  const { x, y, inputs } = field;
  const heights = Array.from(y, (_, j) => {
    const row = new Float64Array(x.length).fill(values[inputs.length] - level);
    inputs.forEach(({ across, up, shift }, k) => {
      for (let i = 0; i < x.length; i++) row[i] += values[k] * (across[i] * up[j] - shift);
    });
    return row;
  });

  /** @type {ReturnType<typeof regions>} */
  const found = { edge: [], sides: [[], []] };
  for (let j = 0; j + 1 < y.length; j++) {
    const [low, high] = [heights[j], heights[j + 1]];
    /** @param {number} from @param {number} to @returns {Point[]} */
    const cells = (from, to) => [
      [x[from], y[j]],
      [x[to], y[j]],
      [x[to], y[j + 1]],
      [x[from], y[j + 1]],
    ];
    let from = 0; // cells wholly on one side are joined into a strip
    for (let i = 0; i < x.length; i++) {
      const side = low[i] >= 0;
      const last = i + 1 === x.length;
      if (!last && high[i] >= 0 === side && low[i + 1] >= 0 === side && high[i + 1] >= 0 === side) continue;
      if (i > from) found.sides[+side].push(cells(from, i));
      from = i + 1;
      if (last) break;
      const around = [low[i], low[i + 1], high[i + 1], high[i]];
      const { kept, edge } = cut(cells(i, from), around);
      found.edge.push(edge);
      found.sides[1].push(kept);
      found.sides[0].push(
        cut(
          cells(i, from),
          around.map((height) => -height),
        ).kept,
      );
    }
  }
  return found;
}

/** @param {number[]} line @param {Point[]} corners @returns {ReturnType<typeof regions>} */
export function straightRegions(line, corners) {
  const { kept, edge } = cutByLine(corners, line);
  return {
    edge: [edge],
    sides: [
      [
        cutByLine(
          corners,
          line.map((term) => -term),
        ).kept,
      ],
      [kept],
    ],
  };
}

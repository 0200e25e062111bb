// The paths between two entities, drawn by Cytoscape.js.

import { h } from "../dom.js";
import { stepEnds } from "./evidence.js";

const LANE_PIXELS = 68;
const LABEL_PIXELS = 20;
const NARROW_PIXELS = 560;

/** The drawing lives until `signal` aborts. */
export async function drawing(graph, why, signal) {
  const { default: cytoscape } = await import("../vendor/cytoscape-3.35.1.min.js");
  signal.throwIfAborted();
  const { nodes, edges, lanes } = arranged(why);
  const container = h("div.drawing", {
    role: "img",
    "aria-label": `The paths between ${why.a} and ${why.b}. They follow as text.`,
  });
  container.style.height = `${lanes * LANE_PIXELS + 2 * LABEL_PIXELS}px`;
  const scheme = matchMedia("(prefers-color-scheme: dark)");
  let cy = null;

  function draw() {
    cy?.destroy();
    const width = container.clientWidth;
    if (!width) return;
    const narrow = width < NARROW_PIXELS;
    const margin = narrow ? 36 : 90;
    const position = ({ along, lane }) => ({
      x: margin + along * (width - 2 * margin),
      y: (lane + 0.5) * LANE_PIXELS + LABEL_PIXELS,
    });
    cy = cytoscape({
      container,
      elements: [
        ...nodes.map((data) => ({ data: { ...data }, position: position(data) })),
        ...edges.map((data) => ({ data: { ...data } })),
      ],
      layout: { name: "preset", fit: false },
      style: style(getComputedStyle(container), narrow),
      // The wheel and a finger go on scrolling the page.
      userZoomingEnabled: false,
      userPanningEnabled: false,
      boxSelectionEnabled: false,
    });
    cy.on(
      "tap",
      "node",
      ({ target }) => (location.hash = graph.address("entity", { name: target.data("name") })),
    );
    cy.on("mouseover mouseout", "node", ({ type }) =>
      container.classList.toggle("pointing", type === "mouseover"),
    );
  }

  const observer = new ResizeObserver(draw);
  observer.observe(container);
  scheme.addEventListener("change", draw, { signal });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    cy?.destroy();
  });
  return container;
}

/** The two ends at the sides, and a lane for each path that brings a new entity. */
function arranged({ a, b, paths }) {
  const nodes = new Map();
  const edges = new Map();
  const place = (name, where) =>
    nodes.set(name, { id: `n${nodes.size}`, name, label: name.replaceAll("_", " "), ...where });
  let lanes = 0;
  for (const { names } of paths) {
    const fresh = names.slice(1, -1).filter((name) => !nodes.has(name));
    for (const name of fresh)
      place(name, { along: names.indexOf(name) / (names.length - 1), lane: lanes });
    if (fresh.length) lanes++;
  }
  // A direct edge needs the middle lane to itself.
  const direct = paths.some(({ names }) => names.length === 2);
  const middle = direct ? Math.ceil(lanes / 2) : (lanes - 1) / 2;
  if (direct) {
    for (const node of nodes.values()) if (node.lane >= middle) node.lane++;
    lanes++;
  }
  for (const node of nodes.values()) node.above = node.lane < middle;
  place(a, { along: 0, lane: middle, end: true });
  place(b, { along: 1, lane: middle, end: true });
  for (const path of paths) {
    path.steps.forEach(({ label, kind }, index) => {
      const [source, target] = stepEnds(path, index).map((name) => nodes.get(name).id);
      edges.set(`${source} ${target} ${label}`, { source, target, label, kind });
    });
  }
  return { nodes: [...nodes.values()], edges: [...edges.values()], lanes };
}

function style(computed, narrow) {
  const colour = (name) => computed.getPropertyValue(`--${name}`);
  const line = (name) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
  const label = {
    label: "data(label)",
    "font-family": "system-ui, sans-serif",
    "text-background-color": colour("card"),
    "text-background-opacity": 1,
    "text-background-padding": 2,
  };
  const rules = {
    node: {
      ...label,
      width: 14,
      height: 14,
      "background-color": colour("card"),
      "border-width": 3,
      "border-color": colour("accent"),
      color: colour("ink"),
      "font-size": narrow ? 11 : 14,
      "text-valign": "bottom",
      "text-margin-y": 6,
      "text-wrap": "wrap",
      "text-max-width": narrow ? 90 : 220,
    },
    "node[?above]": { "text-valign": "top", "text-margin-y": -6 },
    "node[?end]": {
      width: 22,
      height: 22,
      "background-color": colour("accent"),
      "font-weight": "bold",
      "text-max-width": narrow ? 66 : 150,
    },
    edge: {
      ...label,
      ...line("faint"),
      width: 1.5,
      "curve-style": "bezier",
      "target-arrow-shape": "triangle",
      "target-distance-from-node": 3,
      "source-distance-from-node": 3,
      color: colour("quiet"),
      "font-size": narrow ? 9 : 12,
      "text-rotation": "autorotate",
    },
    'edge[kind = "IS_A"]': { "line-style": "dashed" },
    'edge[kind = "FACT"]': { ...line("warm"), color: colour("warm") },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

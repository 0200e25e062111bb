// The paths between two entities, drawn by Cytoscape.js.

import { h } from "../dom.js";
import { arranged } from "./lanes.js";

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

function style(computed, narrow) {
  const colour = (name) => computed.getPropertyValue(`--${name}`);
  const line = (name) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
  const label = {
    label: "data(label)",
    "font-family": "system-ui, sans-serif",
    "text-outline-color": colour("card"),
    "text-outline-width": 3,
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
      "line-height": 1.25,
      "text-max-width": narrow ? 72 : 170,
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

// The paths between two entities, as a picture. The names are links in a grid, where the browser
// wraps them and keeps them apart; the arrows are drawn between wherever they end up.

import { fill, h } from "../dom.js";
import { arranged } from "./lanes.js";

const SVG = "http://www.w3.org/2000/svg";
const LABEL_PLACES = [0.5, 0.65, 0.35, 0.8, 0.2]; // along an arrow, in the order they are tried
const ARROWHEAD_PIXELS = 7;
const CORNER_PIXELS = 8;
const SIDEWAYS_PIXELS = 18; // an arrow between nearer boxes goes up or down

/** The drawing follows its width until `signal` aborts. */
export function drawing(graph, why, signal) {
  const { nodes, edges, lanes } = arranged(why);
  const boxes = new Map(nodes.map((node) => [node.name, box(graph, node)]));
  const arrows = document.createElementNS(SVG, "svg");
  const labels = h("div", { "aria-hidden": "true" });
  const container = h("div.drawing", arrows, [...boxes.values()], labels);
  container.style.setProperty("--lanes", lanes);
  arrows.ariaHidden = "true";

  function draw() {
    const frame = container.getBoundingClientRect();
    const taken = [...boxes.values()].map((box) => box.getBoundingClientRect());
    const stacked = getComputedStyle(container).getPropertyValue("--ends") === "stacked";
    fill(arrows);
    fill(labels);
    for (const edge of edges) {
      const ends = [boxes.get(edge.source), boxes.get(edge.target)];
      const line = arrow(arrows, edge, anchors(ends, frame, stacked));
      placeLabel(labels, edge.label, line, taken, frame);
    }
  }

  const observer = new ResizeObserver(draw);
  observer.observe(container);
  signal.addEventListener("abort", () => observer.disconnect());
  return h("div.drawing-frame", container);
}

function box(graph, { name, along, lane, end }) {
  const link = graph.link(name);
  link.textContent = name.replaceAll("_", " ");
  link.dataset.column = end ?? (along === 0.5 ? "middle" : along < 0.5 ? "left" : "right");
  link.style.setProperty("--lane", lane + 1);
  return link;
}

/**
 * Where an arrow meets each of its two boxes, with the direction in which it leaves that box.
 * On a narrow screen the two ends are `stacked` above and below the rest, and are met from there.
 */
function anchors(ends, frame, stacked) {
  const bounds = ends.map((box) => box.getBoundingClientRect());
  return ends.map((box, index) => {
    const [{ left, right, top, bottom }, other] = [bounds[index], bounds[1 - index]];
    const at = (x, y, dx, dy) => ({ x: x - frame.left, y: y - frame.top, dx, dy });
    const [across, down] = [(left + right) / 2, (top + bottom) / 2];
    if (stacked) {
      const [own, others] = [box.dataset.column, ends[1 - index].dataset.column];
      if (own === "start") return at(left + CORNER_PIXELS, bottom, 0, 1);
      if (own === "finish") return at(right - CORNER_PIXELS, top, 0, -1);
      if (others === "start") return at(left, down, -1, 0);
      if (others === "finish") return at(right, down, 1, 0);
    }
    if (other.left - right > SIDEWAYS_PIXELS) return at(right, down, 1, 0);
    if (left - other.right > SIDEWAYS_PIXELS) return at(left, down, -1, 0);
    return other.top > top ? at(across, bottom, 0, 1) : at(across, top, 0, -1);
  });
}

/** Draw a curve with a head, and give the curve. */
function arrow(arrows, { source, label, target, kind }, [from, to]) {
  const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  const control = ({ x, y, dx, dy }) => [x + (dx * width) / 2, y + (dy * height) / 2];
  const barb = (side) => [
    to.x + ARROWHEAD_PIXELS * (to.dx + (side * to.dy) / 2),
    to.y + ARROWHEAD_PIXELS * (to.dy + (side * to.dx) / 2),
  ];
  const group = shape("g", { "data-kind": kind });
  const line = shape("path", {
    d: `M${from.x},${from.y} C${control(from)} ${control(to)} ${to.x},${to.y}`,
  });
  const head = shape("polygon", { points: `${to.x},${to.y} ${barb(1)} ${barb(-1)}` });
  arrows.append(fill(group, fill(shape("title"), `${source} ${label} ${target}`), line, head));
  return line;
}

function shape(tag, attributes = {}) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Put a label on its line where it covers nothing. With no such place, the paths' text has it. */
function placeLabel(labels, text, line, taken, frame) {
  const label = labels.appendChild(h("small", text));
  for (const place of LABEL_PLACES) {
    const { x, y } = line.getPointAtLength(place * line.getTotalLength());
    Object.assign(label.style, { left: `${x}px`, top: `${y}px` });
    const own = label.getBoundingClientRect();
    const inside = own.left >= frame.left && own.right <= frame.right;
    if (inside && !taken.some((other) => overlap(own, other))) return taken.push(own);
  }
  label.remove();
}

const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

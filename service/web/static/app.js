// The page's frame: it opens the graph that the URL names, and shows the view.
// A view is a function of the graph that gives { element, update(parameters) -> title }.

import { ask, readChoices } from "./api.js";
import { fill, h } from "./dom.js";
import { counted } from "./format.js";
import { Graph } from "./graph.js";
import { address, currentRoute } from "./route.js";
import { entityView } from "./views/entity.js";
import { setsView } from "./views/sets.js";
import { whyView } from "./views/why.js";
import { picker } from "./widgets/controls.js";
import { noGraph } from "./widgets/notices.js";
import { Panel } from "./widgets/panel.js";

const VIEWS = new Map([
  ["sets", setsView],
  ["entity", entityView],
  ["why", whyView],
]);

const main = new Panel(document.querySelector("main"));
let shown = null;

function navigate() {
  const { view, parameters } = currentRoute();
  if (shown && shown.name === view && shown.graph.name === parameters.get("graph")) {
    update(parameters);
  } else {
    shown = null;
    main.load((signal) => open(view, parameters, signal), settle);
  }
}

async function open(view, parameters, signal) {
  const [{ results: graphs }, choices] = await Promise.all([
    ask("graphs", {}, signal),
    readChoices(),
  ]);
  const served = graphs.find(({ name }) => name === document.body.dataset.graph) ?? graphs[0];
  const wanted = parameters.get("graph") ?? served?.name;
  const listed = graphs.find(({ name }) => name === wanted);
  const graph = listed && (await Graph.open(wanted, signal));
  signal.throwIfAborted();

  const name = VIEWS.has(view) ? view : graph?.has("isa edges") === false ? "entity" : "sets";
  showFrame(name, graphs, listed);
  if (!graph) return noGraph(wanted, graphs);
  history.replaceState(null, "", address(name, { graph: wanted }, parameters));
  shown = { name, graph, ...VIEWS.get(name)(graph, choices) };
  update(parameters);
  return shown.element;
}

function update(parameters) {
  document.title = `${shown.update(parameters)} · suchlike`;
}

/** Put the keyboard in a new view: in the field that it waits for, if any. */
function settle() {
  if (document.activeElement.closest("#graph-picker")) return;
  (main.element.querySelector("input.awaited") ?? main.element).focus({ preventScroll: true });
  scrollTo(0, 0);
}

const graphPicker = picker("Graph", (graph) => {
  location.hash = address(currentRoute().view ?? "sets", { graph });
});

function showFrame(view, graphs, graph) {
  for (const link of document.querySelectorAll("a[data-view]")) {
    link.href = address(link.dataset.view, { graph: graph?.name });
    link.ariaCurrent = link.closest("nav") && link.dataset.view === view ? "page" : null;
  }
  graphPicker.set(
    graph?.name,
    graphs.map(({ name }) => name),
  );
  graphPicker.element.hidden = !graphs.length;
  fill(
    document.getElementById("graph-summary"),
    graph && [
      h("b", graph.name),
      `: ${counted(graph.entities, "name")} from ${graph.sources.join(", ")}`,
    ],
  );
}

graphPicker.element.hidden = true;
fill(document.getElementById("graph-picker"), graphPicker.element);
addEventListener("hashchange", navigate);
navigate();

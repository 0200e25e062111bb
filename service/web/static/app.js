// The page's frame: it opens the graph that the URL names, and shows the view.
// A view is a function of the graph that gives { element, update(parameters) -> title }.
// It may also give wake(), for when others may have changed what it shows.

import { ask, readChoices } from "./api.js";
import { afterPress, fill, h, showTitle } from "./dom.js";
import { counted } from "./format.js";
import { Graph } from "./graph.js";
import { SavedList } from "./lists.js";
import { lastAddress, rememberAddress } from "./memory.js";
import { address, currentRoute } from "./route.js";
import { changeEntry, scrollWhenShown } from "./scrolling.js";
import { isTokenDeclined } from "./token.js";
import { editsView } from "./views/edits.js";
import { entityView } from "./views/entity.js";
import { setsView } from "./views/sets.js";
import { whyView } from "./views/why.js";
import { picker } from "./widgets/controls.js";
import { noGraph } from "./widgets/notices.js";
import { Panel } from "./widgets/panel.js";

const FOLLOW_MILLISECONDS = 700;
const VIEWS = new Map([
  ["sets", setsView],
  ["entity", entityView],
  ["why", whyView],
  ["edits", editsView],
]);

const main = new Panel(document.querySelector("main"));
let shown = null;
let graphs = null; // as the service last listed them

function navigate() {
  const { view, parameters } = currentRoute();
  const place = changeEntry();
  if (shown && shown.name === view && shown.graph.name === parameters.get("graph")) {
    update(parameters);
  } else {
    shown = null;
    main.load((signal) => open(view, parameters, signal), settle);
  }
  if (place !== undefined) scrollWhenShown(place);
}

async function open(view, parameters, signal) {
  const asked = location.hash;
  const [listed, choices] = await Promise.all([ask("graphs", {}, signal), readChoices()]);
  graphs = listed.results;
  const served = graphs.find(({ name }) => name === document.body.dataset.graph) ?? graphs[0];
  const wanted = parameters.get("graph") ?? served?.name;
  const graph = graphs.some(({ name }) => name === wanted) && (await Graph.open(wanted, signal));
  // "hashchange" fires later than the address changes, so the new one would be overwritten below.
  if (!signal.aborted && location.hash !== asked) navigate();
  signal.throwIfAborted();
  if (!graph) {
    showFrame(view);
    return noGraph(wanted, graphs);
  }

  const here = VIEWS.has(view)
    ? address(view, { graph: wanted }, parameters)
    : (lastAddress(wanted) ?? graph.address(graph.completesSets ? "sets" : "entity"));
  history.replaceState(history.state, "", here);
  const route = currentRoute();
  const version = versionOf(wanted);
  shown = { name: route.view, graph, version, ...VIEWS.get(route.view)(graph, choices) };
  update(route.parameters);
  return shown.element;
}

function update(parameters) {
  rememberAddress(currentRoute());
  showFrame(shown.name, shown.graph.name);
  showTitle(shown.update(parameters));
}

/** Loads and edits are made elsewhere, so look for them, and ask the view's questions again. */
async function noticeChanges() {
  if (!graphs || (!shown && main.element.ariaBusy)) return;
  const seen = shown;
  try {
    const listed = (await ask("graphs", {})).results;
    if (seen !== shown) return;
    const isNews = JSON.stringify(listed) !== JSON.stringify(graphs);
    graphs = listed;
    if (!shown) return isNews && navigate();
    if (isNews) showFrame(shown.name, shown.graph.name);
    const version = versionOf(shown.graph.name);
    if (version === shown.version) return;
    await shown.graph.readAgain();
    seen.version = version;
    if (seen !== shown) return;
    afterPress(() => seen === shown && update(currentRoute().parameters));
    shown.wake?.();
  } catch (error) {
    if (!error.code) throw error; // a failing service is reported by the next question
  }
}

const versionOf = (graphName) => JSON.stringify(graphs.find(({ name }) => name === graphName));

async function keepFollowing() {
  let pointerMoved = false;
  addEventListener("pointermove", () => (pointerMoved = true));
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, FOLLOW_MILLISECONDS));
    // A list must not change under a pointer that is on its way to a button.
    if (!document.hidden && !pointerMoved && !isTokenDeclined()) await noticeChanges();
    pointerMoved = false;
  }
}

/** Put the keyboard in a new view: in the field that it waits for, if any. */
function settle() {
  scrollTo(0, 0);
  if (document.activeElement.closest("#graph-picker")) return;
  (main.element.querySelector("input.awaited") ?? main.element).focus({ preventScroll: true });
}

const graphPicker = picker("Graph", (graph) => {
  const view = currentRoute().view ?? "sets";
  location.hash = lastAddress(graph, view) ?? address(view, { graph });
});

/** A view's tab leads to where the reader left it, or from within the view to its start. */
function showFrame(view, graphName) {
  const graph = graphs.find(({ name }) => name === graphName);
  for (const link of document.querySelectorAll("a[data-view]")) {
    const [target, isTab] = [link.dataset.view, link.closest("nav")];
    const left = isTab && target !== view && lastAddress(graphName, target);
    link.href = left || address(target, { graph: graphName });
    link.ariaCurrent = isTab && target === view ? "page" : null;
  }
  graphPicker.set(
    graphName,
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

fill(document.getElementById("graph-picker"), graphPicker.element);
addEventListener("focus", () => shown?.wake?.());
addEventListener("beforeunload", (event) => SavedList.anyUnsent && event.preventDefault());
addEventListener("hashchange", navigate);
navigate();
keepFollowing();

// The API's page. Its examples are made of a graph's own names, so that each one runs, and none
// changes an answer. The graph is the served one, unless the page's address has ?graph=NAME.

import { samplePairs, sampleSets } from "./samples.js";

const graph = new URLSearchParams(location.search).get("graph");
const inGraph = graph ? { graph } : {};
const LIST = `Example list ${Math.random().toString(36).slice(2, 8)}`; // so that it is nobody's
const SET_QUESTIONS = ["suggest", "concepts", "expand", "gazetteer"];
const NO_EXAMPLE = "x-no-example";

/** The body of a request that the graph can answer, by path. A path that has none is left out. */
async function examples(token) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  async function ask(question, parameters) {
    const body = JSON.stringify({ ...parameters, ...inGraph });
    const response = await fetch(question, { method: "POST", headers, body });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }
  const [sets, pairs, sources, edits] = (
    await Promise.allSettled([
      sampleSets({ ask }, 1),
      samplePairs({ ask }, 1),
      ask("sources", {}),
      ask("edits", {}),
    ])
  ).map(({ value }) => value);
  const example = sets?.[0]?.example;
  const pair = pairs?.[0];
  const [a, b] = pair ?? example ?? [];
  const trial = { dry_run: true };
  return {
    graphs: {},
    ...(sources && { sources: {}, batch: [{ question: "sources" }, { question: "graphs" }] }),
    ...(sources?.results.some(({ kind }) => kind === "corpus") && { links: {} }),
    ...(example && Object.fromEntries(SET_QUESTIONS.map((path) => [path, { example }]))),
    ...(example?.length > 2 && { odd: { example } }),
    ...(pair && { related: { entity: [a] } }),
    ...(a && { why: { a, b }, entity: { name: a }, search: { q: [...a].slice(0, 3).join("") } }),
    ...(edits && {
      edits: {},
      lists: {},
      "edit/undo": { id: edits.results.at(-1)?.id ?? "all", ...trial },
    }),
    ...(edits &&
      a && {
        "edit/add": { entity: a, concept: "Example concept", ...trial },
        "edit/remove": { a, b, ...trial },
        "edit/hide": { name: a, ...trial },
        "edit/merge": { name: b, into: a, ...trial },
        "lists/save": { name: LIST, accept: [a, b] },
        "lists/apply": { name: LIST, ...trial },
        "lists/rename": { name: LIST, to: `${LIST}, renamed` },
        "lists/delete": { name: `${LIST}, renamed` },
      }),
  };
}

function withExamples(plain, bodies) {
  const spec = structuredClone(plain);
  for (const [path, { get, post }] of Object.entries(spec.paths)) {
    if (!post) continue;
    const found = bodies[path.replace("/api/v1/", "")];
    if (!found) {
      for (const operation of get ? [get, post] : [post]) {
        operation[NO_EXAMPLE] = true;
        operation.description =
          "There is no example to run: the graph lacks what this needs, or it is not open to you. " +
          "Authorize with a token, or add `?graph=NAME` to this page's address.";
      }
      continue;
    }
    const named = (body) => ({ ...body, ...inGraph });
    const body = Array.isArray(found) ? found.map(named) : named(found);
    post.requestBody.content["application/json"].example = body;
    for (const parameter of get?.parameters ?? []) parameter.example = body[parameter.name];
  }
  return spec;
}

const plain = await (await fetch("openapi.json")).json();

/** A Swagger UI plugin: no Execute button without an example, and new examples with each token. */
const runnableExamples = () => ({
  statePlugins: {
    spec: {
      wrapSelectors: {
        allowTryItOutFor: (_, system) => (_state, path, method) =>
          !system.specSelectors.specJson().getIn(["paths", path, method, NO_EXAMPLE]),
      },
    },
    auth: {
      wrapActions: {
        authorize: (authorize, system) => (given) => {
          examples(given.token.value).then((bodies) =>
            system.specActions.updateSpec(JSON.stringify(withExamples(plain, bodies))),
          );
          return authorize(given);
        },
      },
    },
  },
});

window.ui = SwaggerUIBundle({
  spec: withExamples(plain, plain.components.securitySchemes?.token ? {} : await examples()),
  dom_id: "#docs",
  plugins: [runnableExamples],
  validatorUrl: null,
  tryItOutEnabled: true,
});

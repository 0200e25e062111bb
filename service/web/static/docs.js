// The API's page. Its examples are made of the served graph's names, so that each one runs.

import { samplePairs, sampleSets } from "./samples.js";

const SAMPLE_SET = ["China", "India", "Brazil"];
const SAMPLE_PAIR = ["Brad Pitt", "Fight Club"];

async function ask(question, parameters) {
  const response = await fetch(question, { method: "POST", body: JSON.stringify(parameters) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** A value for each parameter that a question cannot do without, and a body for the other requests. */
async function examples(needsToken) {
  // Before a token is given the graph cannot be read, and the demo's names stand in.
  const read = (get) => (needsToken ? [] : get().catch(() => []));
  const [[set], [pair], edits] = await Promise.all([
    read(() => sampleSets({ ask }, 1)),
    read(() => samplePairs({ ask }, 1)),
    read(async () => (await ask("edits", {})).results),
  ]);
  const example = set?.example ?? pair ?? SAMPLE_SET;
  const [a, b] = pair ?? set?.example ?? SAMPLE_PAIR;
  const [first, second, last] = [example[0], example[1], example.at(-1)];
  return {
    values: { example, entity: [a], a, b, name: a, q: a.slice(0, 3) },
    bodies: {
      batch: [
        { question: "suggest", example },
        { question: "entity", name: a },
      ],
      "edit/add": { entity: first, concept: "Example concept" },
      "edit/remove": { a: first, b: second },
      "edit/hide": { name: last },
      "edit/merge": { name: second, into: first },
      "edit/undo": { id: (edits.at(-1)?.id ?? 0) + 1 }, // the next edit, and none of the reader's
      "lists/save": { name: "Example list", accept: example },
      "lists/rename": { name: "Example list", to: "Renamed example" },
      "lists/delete": { name: "Renamed example" },
    },
  };
}

function addExamples(spec, { values, bodies }) {
  for (const [path, { get, post }] of Object.entries(spec.paths)) {
    const wanted = ({ name, required }) => required || name === "example";
    const given = (get?.parameters ?? []).filter(wanted);
    for (const parameter of given) parameter.example = values[parameter.name];
    const body = post?.requestBody?.content["application/json"];
    if (!body) continue;
    body.example =
      bodies[path.replace("/api/v1/", "")] ??
      Object.fromEntries(given.map(({ name, example }) => [name, example]));
  }
}

const spec = await (await fetch("openapi.json")).json();
addExamples(spec, await examples(Boolean(spec.components.securitySchemes?.token)));
SwaggerUIBundle({ spec, dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true });

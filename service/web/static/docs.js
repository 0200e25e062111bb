// The API's page. Its examples are made of the served graph's names, so that each one runs.

import { samplePairs, sampleSets } from "./samples.js";

const SAMPLE_SET = ["China", "India", "Brazil"];
const SAMPLE_PAIR = ["Brad Pitt", "Fight Club"];

async function ask(question, parameters) {
  const response = await fetch(question, { method: "POST", body: JSON.stringify(parameters) });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

/** A value for each parameter that a question cannot do without. */
async function exampleValues(needsToken) {
  // Before a token is given the graph cannot be read, and the demo's names stand in.
  const first = async (sample) => (needsToken ? [] : await sample({ ask }, 1).catch(() => []))[0];
  const [set, pair] = await Promise.all([first(sampleSets), first(samplePairs)]);
  const example = set?.example ?? pair ?? SAMPLE_SET;
  const [a, b] = pair ?? set?.example ?? SAMPLE_PAIR;
  return { example, entity: [a], a, b, name: a, q: a.slice(0, 3) };
}

function addExamples(spec, values) {
  for (const [path, { get, post }] of Object.entries(spec.paths)) {
    const wanted = ({ name, required }) => required || name === "example";
    const given = (get?.parameters ?? []).filter(wanted);
    for (const parameter of given) parameter.example = values[parameter.name];
    const body = post?.requestBody?.content["application/json"];
    if (!body) continue;
    body.example = path.endsWith("/batch")
      ? [
          { question: "suggest", example: values.example },
          { question: "entity", name: values.name },
        ]
      : Object.fromEntries(given.map(({ name, example }) => [name, example]));
  }
}

const spec = await (await fetch("openapi.json")).json();
addExamples(spec, await exampleValues(Boolean(spec.components.securitySchemes?.token)));
SwaggerUIBundle({ spec, dom_id: "#docs", validatorUrl: null, tryItOutEnabled: true });

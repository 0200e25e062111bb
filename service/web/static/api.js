// The HTTP API. A failure is thrown as an Error with the fields of the API's error.

import { askForToken, token } from "./token.js";

const failure = (fields) => Object.assign(new Error(), fields);

async function request(path, options = {}) {
  const sent = token();
  const headers = { "Content-Type": "application/json" };
  if (sent) headers.Authorization = `Bearer ${sent}`;
  const response = await fetch(document.body.dataset.api + path, { ...options, headers }).catch(
    () => {
      throw failure({
        code: "unavailable",
        message: "The service cannot be reached. Is it still running?",
      });
    },
  );
  if (response.status === 401) {
    if (token() !== sent || (await askForToken())) return request(path, options);
    throw failure({
      code: "unauthorized",
      message: "This service needs a token. Whoever runs it can give you one.",
    });
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  // A proxy's error page has no JSON.
  const { error } = body ?? {};
  throw failure(
    error
      ? { ...error, message: withoutCommands(error.message) }
      : { code: "unavailable", message: `The service answered with status ${response.status}.` },
  );
}

// A sentence ends at a full stop or a question mark that is outside quotation marks.
const SENTENCE = /(?:"[^"]*"|[^])+?(?:[.?](?:\s+|$)|$)/g;
const COMMAND = /`suchlike |\bsuchlike (?:load|db|demo|edit)\b|[\s`]--[a-z]/;

/** A message less the sentences that advise a command, as the reader may have no terminal. */
export function withoutCommands(message) {
  const advises = (sentence) => COMMAND.test(sentence.replace(/"[^"]*"/g, ""));
  const kept = message.match(SENTENCE).filter((sentence) => !advises(sentence));
  return kept.join("").trim() || message;
}

/** Ask a question. It goes by POST, since a list of names can be too long for a URL. */
export function ask(question, parameters, signal) {
  const body = JSON.stringify(parameters, (_, value) => value ?? undefined);
  return request(question, { method: "POST", body, signal });
}

/** The models and the measures, as the API describes them. */
export async function readChoices() {
  const { paths } = await request("openapi.json");
  const choices = (question, name) => {
    const path = Object.keys(paths).find((path) => path.endsWith(`/${question}`));
    return paths[path].get.parameters.find((parameter) => parameter.name === name).schema.enum;
  };
  return { models: choices("suggest", "model"), measures: choices("related", "measure") };
}

// The service's token: asked for when the API wants one, and kept for this tab only.

const KEY = "suchlike-token";
const dialog = document.getElementById("token-prompt");
const form = dialog.querySelector("form");
let pending = null;
let asked = false;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem(KEY, form.elements.token.value.trim());
  dialog.close("given");
});

export const token = () => sessionStorage.getItem(KEY);

/** Whether the reader closed the last prompt without giving one. */
export const isTokenDeclined = () => asked && dialog.returnValue !== "given";

/** Whether a token was given. Requests that are refused together share one prompt. */
export function askForToken() {
  asked = true;
  pending ??= new Promise((resolve) => {
    document.getElementById("token-refused").hidden = token() === null;
    form.reset();
    dialog.returnValue = "";
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "given"), { once: true });
    dialog.showModal();
  }).finally(() => (pending = null));
  return pending;
}

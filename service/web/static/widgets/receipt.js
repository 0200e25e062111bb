// A line at the foot of the window that says what was just done, and offers to take it back.

import { fill, h } from "../dom.js";
import { symbolButton } from "./controls.js";

const receipt = document.getElementById("receipt");

export function showReceipt(text, action) {
  fill(
    receipt,
    h("span", text),
    action,
    symbolButton("×", "Dismiss", () => fill(receipt)),
  );
}

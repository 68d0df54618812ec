// @ts-check
// The field that stands for one of the game's while a finger has it, so that the phone shows its keyboard.

import { runFrameNow } from "./frames.js";
import { canvas } from "./screen.js";

const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("#text-field"));
const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));

/** @type {{ text?: string, isEntered?: boolean }} */
let news = {};

let isComposing = false;

/** @param {string} text @param {string} hint */
function showField(text, hint) {
  if (dialog.open) {
    // The game has refused some of it, such as a name's last letters.
    if (news.text === undefined && !isComposing && input.value !== text) input.value = text;
    return;
  }
  news = {};
  Object.assign(input, { value: text, placeholder: hint });
  dialog.returnValue = "";
  dialog.showModal();
  input.select();
}

/** @template {"text" | "isEntered"} Kind @param {Kind} kind */
function take(kind) {
  const taken = news[kind];
  delete news[kind];
  return taken;
}

export function textField() {
  canvas.addEventListener("touchend", (event) => event.touches.length === 0 && runFrameNow());
  // To the game this is one window, which has not lost the focus. Nor is what is pasted here its to open.
  addEventListener("blur", (event) => event.isTrusted && event.target === canvas && dialog.open && event.stopPropagation(), true);
  for (const name of ["copy", "cut", "paste"]) input.addEventListener(name, (event) => event.stopPropagation());
  input.addEventListener("input", () => (news.text = input.value));
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => (isComposing = false));
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    news.isEntered = dialog.returnValue === "entered";
    canvas.focus();
  });
  return {
    showField,
    closeField: () => dialog.close(),
    nextText: () => take("text"),
    nextClosing: () => take("isEntered"),
  };
}

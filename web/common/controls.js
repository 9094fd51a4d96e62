import { allow, button } from "./dom.js";

/**
 * Ties each named control of a screen to the game's field of that name, and its Undo button to the game, with Redo.
 * A control with `data-own` has its own handler.
 * @param {HTMLElement} screen
 * @param {import("./game.js").Game<any>} game
 */
export function bindControls(screen, game) {
  const controls = /** @type {HTMLInputElement[]} */ ([...screen.querySelectorAll("[name]")]);
  for (const control of controls.filter((each) => !each.hasAttribute("data-own"))) {
    control.oninput = () => {
      if (control.type === "checkbox") game.play({ [control.name]: control.checked ? "true" : "" });
      else if (control.type === "radio") game.amend({ [control.name]: control.value });
      else if (control.type === "select-one") game.play({ [control.name]: control.value });
      else game.type(control.name, control.value);
    };
  }
  const undo = screen.querySelector(".undo");
  undo?.addEventListener("click", () => game.undo());
  const redo = button("Redo", () => game.redo(), "redo");
  undo?.after(redo);
  game.watch(() => {
    if (undo) allow(undo, game.canUndo);
    allow(redo, game.canRedo);
    for (const control of controls) {
      const value = game.now[control.name];
      if (control.type === "checkbox") control.checked = value === "true";
      else if (control.type === "radio") control.checked = value === control.value;
      else if (control.value !== value) control.value = value;
    }
  });
}

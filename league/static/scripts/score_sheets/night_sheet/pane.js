// The panes that slide over the sheet, and the line above the main button.

const { element } = Ringside;

export function showPane(pane) {
  if (!pane.open) pane.showModal();
  // On the heading, so that no keyboard opens and a stray Enter does nothing.
  pane.querySelector("h2").focus();
}

export const tile = (name, about, onclick) =>
  // As a submit button, it has page.js's guard against the second half of a double tap.
  element(
    "button",
    { type: "submit", className: "tile", onclick },
    element("b", {}, name),
    ...(about ? [element("small", {}, about)] : []),
  );

/** Asks for one of `actions`, which are functions by their names. */
export function chooseAction(title, actions) {
  const pane = document.getElementById("picker");
  const tiles = Object.entries(actions).map(([name, act]) =>
    tile(name, "", () => {
      pane.close();
      act();
    })
  );
  pane.querySelector("h2").textContent = title;
  document.getElementById("picker-choices").replaceChildren(element("div", { className: "tiles" }, ...tiles));
  for (const id of ["picker-typing", "picker-skip"]) document.getElementById(id).hidden = true;
  showPane(pane);
}

/** Puts a line above the main button, or with no text clears it. */
export function say(text, { kind = "", button = null } = {}) {
  const line = element("p", { className: `notice ${kind}` }, element("span", {}, text));
  if (button) line.append(button);
  document.getElementById("said").replaceChildren(...(text ? [line] : []));
}

export const linkButton = (label, onclick) =>
  element("button", { type: "button", className: "link", onclick }, label);

document.addEventListener("click", ({ target, clientY }) => {
  const isAbove = target.matches("dialog") && clientY < target.getBoundingClientRect().top;
  if (isAbove || target.closest("[data-close]")) target.closest("dialog").close();
});

for (const name of ["night:changed", "night:opened"]) document.addEventListener(name, () => say(""));

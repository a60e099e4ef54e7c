// The keyboard: names complete as they are typed, and Enter goes on to the next box.
import { BOX, boxesIn, byThumb, fieldOfBox, fill, note, rowOfBox } from "./boxes.js";
import { asNew, choicesFor, matching } from "./fields.js";
import { isBlank } from "./night.js";
import { night } from "./open_night.js";

const MOST_SHOWN = 8;
const list = document.getElementById("completions");
const sheet = document.getElementById("sheet");

// While the list is open. `lit` is -1 where nothing has been typed, so that Enter passes an empty box by.
let open = null;

function hide() {
  open?.box.setAttribute("aria-expanded", false);
  open?.box.removeAttribute("aria-activedescendant");
  open = null;
  list.hidden = true;
}

function show(box, choices, lit) {
  hide();
  if (!choices.length) return;
  open = { box, choices, lit };
  list.replaceChildren(...choices.map(({ name, about }, at) => {
    const option = Ringside.element("li", { id: `completion-${at}` }, name);
    option.append(Ringside.element("small", {}, about));
    option.setAttribute("role", "option");
    option.setAttribute("aria-selected", at === lit);
    return option;
  }));
  list.hidden = false;
  box.setAttribute("aria-expanded", true);
  if (lit >= 0) box.setAttribute("aria-activedescendant", `completion-${lit}`);
  const { left, top, bottom } = box.getBoundingClientRect();
  list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 20)}px`;
  const fitsBelow = bottom + list.offsetHeight < innerHeight;
  list.style.top = `${scrollY + (fitsBelow ? bottom + 3 : top - list.offsetHeight - 3)}px`;
}

function offer(box, typed) {
  const { offers } = fieldOfBox(box);
  if (!offers) return;
  const choices = choicesFor(night(), offers, box.value);
  const shown = [...matching(choices, typed).slice(0, MOST_SHOWN), ...asNew(choices, offers, typed)];
  show(box, shown, typed.trim() ? 0 : -1);
}

function settle(box) {
  const choice = open?.box === box ? open.choices[open.lit] : null;
  hide();
  if (choice || "typed" in box.dataset) {
    delete box.dataset.typed;
    fill(box, choice ?? { name: box.value.trim() });
  }
}

function goOn(box) {
  const all = boxesIn(sheet);
  const { field } = box.dataset;
  const isOnEmptyLine = ["name", "winner"].includes(field) && isBlank(rowOfBox(box));
  const endsSection = box.matches(BOX) && (isOnEmptyLine || (field === "goal" && !box.value));
  const isSkipped = (one) => endsSection && box.closest("section").contains(one);
  const later = all.slice(all.indexOf(box) + 1).filter((one) => !isSkipped(one));
  const next = later[0] ?? document.getElementById("preview");
  next.focus();
  next.select?.();
  Ringside.reveal(next);
}

sheet.addEventListener("input", ({ target: box }) => {
  if (!box.matches(BOX)) return;
  box.dataset.typed = "";
  note(box);
  offer(box, box.value);
});

sheet.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  if (!box.matches("input:not([type=checkbox])") || event.isComposing) return;
  if (key === "Enter" || key === "Tab") settle(box);
  if (key === "Enter") {
    event.preventDefault();
    goOn(box);
  } else if (key === "Escape") {
    hide();
  } else if (["ArrowDown", "ArrowUp"].includes(key) && box.matches(BOX)) {
    event.preventDefault();
    if (!open) offer(box, "");
    if (!open) return;
    const count = open.choices.length;
    const lit = key === "ArrowDown" ? open.lit + 1 : Math.max(open.lit, 0) + count - 1;
    show(box, open.choices, lit % count);
  }
});

sheet.addEventListener("click", ({ target }) => target.matches(BOX) && !byThumb() && offer(target, ""));

sheet.addEventListener("focusout", ({ target }) => {
  // Not when the whole window loses the focus, in the middle of a name.
  // Afterwards, as a redraw may be the cause.
  if (target.matches(BOX) && document.hasFocus()) queueMicrotask(() => settle(target));
});

list.addEventListener("mousedown", (event) => {
  event.preventDefault();
  const option = event.target.closest("li");
  if (!option) return;
  const { box } = open;
  open.lit = [...list.children].indexOf(option);
  settle(box);
  goOn(box);
});

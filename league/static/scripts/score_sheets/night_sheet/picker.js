// Thumbs: a box is filled from tiles, and the picker goes on to the row's next empty box.
import { BOX, boxesIn, byThumb, fieldOfBox, fill, rowOfBox } from "./boxes.js";
import { asNew, choicesFor, matching, takesNewNames } from "./fields.js";
import { isList, playerNames } from "./night.js";
import { night } from "./open_night.js";
import { showPane, tile } from "./pane.js";

const { element } = Ringside;
const pane = document.getElementById("picker");
const choicesPlace = document.getElementById("picker-choices");
const typing = document.getElementById("picker-typing");
const skip = document.getElementById("picker-skip");
const typed = typing.querySelector("input");

// The box being filled, and whether it was empty, in which case the next one follows.
let box, isNew;

const hasTiles = (one) => Boolean(fieldOfBox(one).offers ?? fieldOfBox(one).numbers);

function following(skipped) {
  const { field } = box.dataset;
  const within = ["name", "pile"].includes(field) ? box.closest("section") : box.closest(".entry");
  const all = boxesIn(within);
  const later = all.slice(all.indexOf(box) + 1).filter((one) => !one.value && hasTiles(one));
  if (["name", "picks"].includes(field)) {
    return skipped ? null : later.find((one) => one.dataset.field === field);
  }
  // Ringside judges most goals, and asks about the others when the night is sent.
  if (field === "goal" || (field === "winner" && skipped)) return null;
  if (box.closest(".extras")) {
    return later.find((one) => field.startsWith("territory") && one.closest(".extras"));
  }
  // Most matches need no belt named: the winner takes the loser's.
  return later.find((one) => !isList(one.dataset.field) && !one.closest(".extras"));
}

function choose(choice) {
  if (choice.name || box.value) fill(box, choice);
  const next = isNew && box.isConnected && following(!choice.name);
  if (next) pick(next);
  else pane.close();
}

function group(title, choices, kind = "compact") {
  const tiles = choices.map((choice) => tile(choice.name, choice.about, () => choose(choice)));
  const heading = title ? [element("h3", {}, title)] : [];
  return tiles.length ? [...heading, element("div", { className: `tiles ${kind}` }, ...tiles)] : [];
}

function offered() {
  const { offers } = fieldOfBox(box);
  const choices = choicesFor(night(), offers, box.value);
  return { found: matching(choices, typed.value), fresh: asNew(choices, offers, typed.value) };
}

function drawChoices() {
  const { numbers } = fieldOfBox(box);
  if (numbers) {
    const [from, to] = numbers;
    const keys = Array.from({ length: to - from + 1 }, (_, at) => ({ name: String(from + at) }));
    return choicesPlace.replaceChildren(...group("", keys, "compact numbers"));
  }
  const { found, fresh } = offered();
  const tonight = found.filter((one) => one.tonight);
  const others = [...found.filter((one) => !one.tonight), ...fresh];
  choicesPlace.replaceChildren(...group("", tonight), ...group(tonight.length ? "Others" : "", others));
}

function title() {
  const row = rowOfBox(box);
  const { label, of } = fieldOfBox(box);
  const { field } = box.dataset;
  if (of) return `Who holds ${row[of]}?`;
  if (field === "picks") return `${row.name || "This player"} holds`;
  if (field === "goal") return `${row.name}’s goal`;
  if (field === "name") return `Player ${night().players.indexOf(row) + 1}`;
  const owner = { pile: row.name, winner_purse: row.winner, loser_purse: row.loser }[field];
  return owner ? `${owner}’s ${field === "pile" ? "pile" : "purse"}` : label;
}

/** Opens the picker on this box. */
export function pick(wanted) {
  box = wanted;
  isNew = !wanted.value;
  const { offers, numbers } = fieldOfBox(box);
  pane.querySelector("h2").textContent = title();
  const negative = numbers?.[0] < 0;
  Object.assign(typed, {
    value: "",
    inputMode: numbers && !negative ? "numeric" : "text",
    placeholder: numbers ? "Another amount" : offers === "goals" ? "Your own words" : "Find or add a name",
  });
  typing.hidden = !numbers && !takesNewNames(offers) && offers !== "cards";
  Object.assign(skip, { hidden: false, textContent: isNew ? "Skip" : "Clear" });
  drawChoices();
  if (offers === "seated" && !playerNames(night()).length) {
    choicesPlace.append(element("p", {}, "Name the players first, at the top of the notepad."));
  }
  showPane(pane);
  choicesPlace.scrollTop = 0;
}

function takeTyped() {
  if (fieldOfBox(box).numbers || !typed.value.trim()) {
    return choose({ name: typed.value.trim() || box.value });
  }
  const { found, fresh } = offered();
  if (fresh[0] ?? found[0]) choose(fresh[0] ?? found[0]);
}

const isForPicker = (target) => target.matches(BOX) && byThumb() && hasTiles(target);
// A box that took the focus would scroll the page, and on some phones open the keyboard.
document.addEventListener("mousedown", (event) => isForPicker(event.target) && event.preventDefault());
document.addEventListener("click", ({ target }) => isForPicker(target) && pick(target));
typed.addEventListener("input", drawChoices);
typed.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  takeTyped();
});
typing.querySelector("button").addEventListener("click", takeTyped);
skip.addEventListener("click", () => choose({ name: "" }));

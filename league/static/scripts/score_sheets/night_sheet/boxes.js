// From a box on the page to its place in the night, and back.
import { fieldOf } from "./fields.js";
import { isList, nameKey, rowOf } from "./night.js";
import { change, night } from "./open_night.js";

export const BOX = "#sheet input[data-row]";

// By field, what Ringside asked about it. Another name there has to be asked about again.
const ANSWERS_ABOUT = {
  event: ["cards", "uncollected"],
  winner: ["cards", "uncollected"],
  loser: ["cards"],
  plot: ["chosen", "uncollected"],
  player: ["chosen", "uncollected"],
  goal: ["met"],
};

export const rowOfBox = (box) => rowOf(night(), box.dataset.row) ?? {};
export const fieldOfBox = (box) => fieldOf(rowOfBox(box), box.dataset.field);

/** A touch screen or a narrow one picks from tiles, with no keyboard. */
export const byThumb = () => matchMedia("(pointer: coarse), (max-width: 699px)").matches;

/** Those on show, in order. */
export function boxesIn(container) {
  const inputs = [...container.querySelectorAll("input:not([type=checkbox])")];
  return inputs.filter((box) => box.offsetParent && !box.closest("details:not([open])"));
}

function put(row, field, index, text) {
  if (!isList(field)) {
    row[field] = text;
    return;
  }
  const items = [...(row[field] ?? [])];
  items[index] = text;
  row[field] = items.map((item) => item ?? "");
}

/** Keeps what has been typed so far. */
export function note(box) {
  const { row: id, field, index } = box.dataset;
  change((current) => put(rowOf(current, id) ?? {}, field, index, box.value), { quietly: true });
}

/** Settles on a choice, as fields.js gives them. */
export function fill(box, { name, territory }) {
  const { row: id, field, index, settled } = box.dataset;
  box.value = name;
  change((current) => {
    const row = rowOf(current, id) ?? {};
    put(row, field, index, name);
    if (territory) current.territories.push(name);
    if (nameKey(settled) === nameKey(name)) return;
    // Whose the last wrestler was says nothing about this one.
    if (settled) delete row[`${field}_player`];
    for (const answer of ANSWERS_ABOUT[field] ?? []) delete row[answer];
  });
}

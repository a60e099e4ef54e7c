// Adding, moving and removing rows and rounds.
import { byThumb } from "./boxes.js";
import { KIND_NAMES } from "./fields.js";
import { isBlank, KINDS, listOf, newId, rowOf } from "./night.js";
import { change, night } from "./open_night.js";
import { chooseAction, linkButton, say } from "./pane.js";
import { pick } from "./picker.js";

const isSpare = (row) => isBlank(row) && [undefined, "match"].includes(row.kind);
/** Where the next row goes: before the empty lines at the end. */
const endOf = (rows) => rows.findLastIndex((row) => !isSpare(row)) + 1;

function writeIn(id, field) {
  const box = document.querySelector(`[data-row="${id}"]${field ? `[data-field="${field}"]` : ""}`);
  Ringside.reveal(box);
  if (byThumb() && !field) pick(box);
  else if (!byThumb()) box.focus();
}

function add(roundIndex, kind, before = null) {
  const id = newId();
  change(({ rounds }) => {
    const rows = rounds[roundIndex];
    const at = rows.findIndex((row) => row.id === before);
    rows.splice(at < 0 ? endOf(rows) : at, 0, { id, kind });
  });
  writeIn(id);
}

function offerKinds(title, roundIndex, kinds, before) {
  const actions = {};
  for (const kind of kinds) actions[KIND_NAMES[kind]] = () => add(roundIndex, kind, before);
  chooseAction(title, actions);
}

/** The list and the place in it that one step up or down leads to, or null at the sheet's end. */
function destination(current, id, step) {
  const rows = listOf(current, id) ?? [];
  const to = rows.findIndex((row) => row.id === id) + step;
  if (to >= 0 && to < endOf(rows)) return [rows, to];
  const other = rows === current.players ? null : current.rounds[current.rounds.indexOf(rows) + step];
  return other ? [other, step < 0 ? endOf(other) : 0] : null;
}

function takeOut(current, id) {
  const rows = listOf(current, id) ?? [];
  return rows.splice(rows.findIndex((row) => row.id === id), 1);
}

function move(id, step) {
  change((current) => {
    const [rows, at] = destination(current, id, step) ?? [];
    rows?.splice(at, 0, ...takeOut(current, id));
  });
  document.querySelector(`[data-menu="${id}"]`)?.focus();
}

function remove(id, where) {
  const rows = listOf(night(), id);
  const round = night().rounds.indexOf(rows);
  const at = rows.findIndex((one) => one.id === id);
  const row = rows[at];
  change((current) => takeOut(current, id));
  const undo = linkButton(
    "Undo",
    () => change((current) => (current.rounds[round] ?? current.players).splice(at, 0, row)),
  );
  say(`Removed ${where.toLowerCase()}.`, { button: undo });
  const left = night().rounds[round] ?? night().players;
  if (!byThumb()) writeIn((left[at] ?? left.at(-1)).id);
}

function unfold(id) {
  change((current) => Object.assign(rowOf(current, id) ?? {}, { unfolded: "yes" }));
  writeIn(id, "declined");
}

function offerMenu(id, where) {
  const roundIndex = night().rounds.indexOf(listOf(night(), id));
  const actions = {};
  if (rowOf(night(), id).kind === "match") {
    actions["Belt left, non-title, territory or no contest"] = () => unfold(id);
  }
  if (roundIndex >= 0) actions["Add a row above"] = () => offerKinds(`Above ${where}`, roundIndex, KINDS, id);
  if (destination(night(), id, -1)) actions["Move up"] = () => move(id, -1);
  if (destination(night(), id, 1)) actions["Move down"] = () => move(id, 1);
  actions.Remove = () => remove(id, where);
  chooseAction(where, actions);
}

document.getElementById("sheet").addEventListener("click", ({ target }) => {
  const { menu, where, addTo } = target.dataset;
  const otherKinds = KINDS.filter((kind) => kind !== "match");
  if (menu) offerMenu(menu, where);
  else if (addTo) offerKinds(`Add to round ${Number(addTo) + 1}`, addTo, otherKinds);
  else if (target.id === "add-round") change(({ rounds }) => rounds.push([]));
});

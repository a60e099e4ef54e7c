// Brings the page into line with the night.
// Elements are reused, so that the one being typed in keeps its focus.
import { byThumb } from "./boxes.js";
import { fieldOf, FIELDS, isNewName, KIND_NAMES, OTHER_ROWS } from "./fields.js";
import { hasPurses, holders, isBlank, isList, nameKey, rowOf } from "./night.js";
import { night } from "./open_night.js";

const { element } = Ringside;
const COLUMNS = {
  event: "Event",
  winner: "Winner",
  winner_purse: "$",
  loser: "Loser",
  loser_purse: "$",
  dice: "Dice",
  belts: "Belt won",
};
const MONEY_COLUMNS = ["winner_purse", "loser_purse", "dice"];
const EXTRAS = ["declined", "non_title", "no_contest", "territory", "territory_player", "take"];
// The cells whose boxes have no column heading, and no fixed place that would say what they hold.
const CAPTIONED = ["all", "extras"];

let made = new Map();
let used = new Map();
let held, columns;
let refusal = null;

const classes = (wanted) => Object.keys(wanted).filter((name) => wanted[name]).join(" ");

function reuse(key, tag, properties = {}, children = null) {
  const found = made.get(key) ?? element(tag, tag === "input" ? { type: "text" } : {});
  used.set(key, found);
  for (const [name, value] of Object.entries(properties)) if (found[name] !== value) found[name] = value;
  if (children) arrange(found, children);
  return found;
}

function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [at, child] of children.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

function box(row, field, where, index, text) {
  const { label, hint, offers, numbers, of } = fieldOf(row, field);
  const isAnother = index > 0 && !text;
  const input = reuse(`${row.id}:${field}:${index}`, "input", {
    value: text,
    className: classes({ whose: of, amount: numbers, another: isAnother, new: isNewName(offers, text) }),
    placeholder: isAnother ? "+" : hint ?? label,
    autocomplete: "off",
    spellcheck: false,
    inputMode: byThumb() && (offers || numbers) ? "none" : "text",
  });
  Object.assign(input.dataset, { row: row.id, field, index, settled: text });
  input.setAttribute("aria-label", `${where}: ${label}${index ? ` ${index + 1}` : ""}`);
  input.setAttribute("aria-invalid", refusal?.row === row.id && refusal.field === field);
  if (offers && !input.hasAttribute("role")) {
    const attributes = {
      role: "combobox",
      "aria-expanded": false,
      "aria-controls": "completions",
      "aria-autocomplete": "list",
      autocorrect: "off",
    };
    for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  }
  return input;
}

function boxes(row, field, where) {
  const { of } = FIELDS[field];
  const isAsked = refusal?.row === row.id && refusal.field === field;
  if (of && !row[field] && !isAsked && (!row[of] || held.has(nameKey(row[of])))) return [];
  if (!isList(field)) return [box(row, field, where, 0, row[field] ?? "")];
  const items = [...(row[field] ?? [])];
  while (items.at(-1) === "") items.pop();
  return [...items, ""].map((text, index) => box(row, field, where, index, text));
}

function captioned(row, field, where) {
  const inputs = boxes(row, field, where);
  if (!inputs.length) return [];
  inputs[0].placeholder = "";
  const caption = reuse(`${row.id}:${field}:label`, "small", { textContent: fieldOf(row, field).label });
  return [reuse(`${row.id}:${field}:captioned`, "div", { className: "captioned" }, [caption, ...inputs])];
}

function cell(row, name, fields, where, caption) {
  const captions = caption ? [reuse(`${row.id}:${name}:caption`, "b", { textContent: caption })] : [];
  const inputs = fields.flatMap((field) => (CAPTIONED.includes(name) ? captioned : boxes)(row, field, where));
  const className = `cell ${name === "dice" ? "dice-count" : name}`;
  return reuse(`${row.id}:${name}:cell`, "div", { className }, [...captions, ...inputs]);
}

/** `number` is given for a row that can be moved and removed. */
function entry(row, part, cells, where, number) {
  const key = `${row.id}:${part}`;
  const children = [...cells];
  if (number) {
    const menu = reuse(`${key}:menu`, "button", { type: "button", className: "row-menu", textContent: "⋯" });
    menu.setAttribute("aria-label", `${where}: more, move or remove`);
    Object.assign(menu.dataset, { menu: row.id, where });
    children.unshift(reuse(`${key}:number`, "span", { className: "number", textContent: String(number) }));
    children.push(menu);
  }
  const hasBox = cells.some((one) => one.querySelector("[aria-invalid=true]"));
  const refused = refusal?.row === row.id && (hasBox || (!refusal.field && Boolean(number)));
  if (refused) {
    children.push(reuse(`${key}:refusal`, "p", { className: "field-error", textContent: refusal.text }));
  }
  const blank = number && isBlank(row) && ["match", "player"].includes(part);
  return reuse(key, "div", { className: classes({ entry: true, [part]: true, blank, refused }) }, children);
}

function matchCells(row, where) {
  const cells = columns.map((field) =>
    cell(row, field, FIELDS[`${field}_player`] ? [field, `${field}_player`] : [field], where)
  );
  const hasExtras = row.unfolded || EXTRAS.some((field) => [row[field] ?? []].flat().some(Boolean));
  return hasExtras ? [...cells, cell(row, "extras", EXTRAS, where)] : cells;
}

function round(rows, index) {
  const key = `round:${index}`;
  const title = `Round ${index + 1}`;
  const names = columns.map((field) => reuse(`${key}:${field}`, "span", { textContent: COLUMNS[field] }));
  const entries = rows.map((row, at) => {
    const where = `${title}, row ${at + 1}`;
    if (row.kind === "match") return entry(row, "match", matchCells(row, where), where, at + 1);
    const all = cell(row, "all", Object.keys(OTHER_ROWS[row.kind]), where, KIND_NAMES[row.kind]);
    return entry(row, "other-step", [all], where, at + 1);
  });
  const add = reuse(`${key}:add`, "button", {
    type: "button",
    className: "link",
    textContent: "Add a challenge, sticker, cash or more",
  });
  add.dataset.addTo = index;
  const heading = reuse(`${key}:title`, "h2", { textContent: title });
  return reuse(key, "section", {}, [
    heading,
    reuse(`${key}:names`, "div", { className: "columns-named" }, names),
    ...entries,
    add,
  ]);
}

function player(line, at) {
  const where = `Player ${at + 1}`;
  return entry(
    line,
    "player",
    [cell(line, "who", ["name"], where), cell(line, "picks", ["picks"], where)],
    where,
    at + 1,
  );
}

/** Redraws the whole sheet from the open night. */
export function draw() {
  const current = night();
  const resultsOnly = Boolean(current.results_only) && !hasPurses(current);
  if (refusal && refusal.was !== JSON.stringify(rowOf(current, refusal.row))) refusal = null;
  held = holders(current);
  columns = Object.keys(COLUMNS).filter((field) => !(resultsOnly && MONEY_COLUMNS.includes(field)));
  const sheet = document.getElementById("sheet");
  const date = document.getElementById("date");
  const [winners, money] = document.getElementById("keep").elements;
  sheet.classList.toggle("results-only", resultsOnly);
  if (date.value !== current.date) date.value = current.date;
  Object.assign(winners, { checked: resultsOnly, disabled: hasPurses(current) });
  money.checked = !resultsOnly;
  const seated = current.players.filter((line) => !isBlank(line));
  const each = (part, fields) =>
    seated.map((line) => entry(line, part, [cell(line, part, fields, line.name, line.name)]));
  arrange(document.getElementById("players"), current.players.map(player));
  arrange(document.getElementById("rounds"), current.rounds.map(round));
  arrange(document.getElementById("piles"), each("pile", ["pile"]));
  arrange(document.getElementById("goals"), each("goal", ["goal", "met"]));
  made = used;
  used = new Map();
}

/** Marks a row with { text, row, field }, until the row changes. */
export function markRefusal(found) {
  refusal = found && { ...found, was: JSON.stringify(rowOf(night(), found.row)) };
  draw();
}

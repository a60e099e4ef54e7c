// A night as plain data, and as the text that is sent, copied and pasted.
// league/score_sheets/night_sheet reads that text.

const FEWEST_PLAYERS = 2;
const MOST_PLAYERS = 5;
const ROUNDS = 3;
export const KINDS = [
  "match",
  "challenge",
  "plot",
  "sticker",
  "award",
  "vacate",
  "cash",
  "trade",
  "join",
  "leave",
];
const LISTS = ["picks", "belts", "declined", "chosen"];
// These say how a row is shown, not what happened.
const UNSAID = ["id", "kind", "unfolded"];

const hex = (byte) => byte.toString(16).padStart(2, "0");
export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), hex).join("");
export const isList = (field) => LISTS.includes(field);

// Each redraw compares every name on the sheet with every card.
const keys = new Map();

/** Equal for names that differ only in case, accents or spacing. */
export function nameKey(name) {
  if (!keys.has(name)) {
    const bare = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'");
    keys.set(name, bare.toLowerCase().trim().replace(/\s+/g, " "));
  }
  return keys.get(name);
}

export function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
}

/** The row's fields that hold something, as pairs. */
function said(row) {
  const pairs = [];
  for (const [field, value] of Object.entries(row)) {
    const given = Array.isArray(value) ? value.filter(Boolean) : value;
    if (!UNSAID.includes(field) && given.length) pairs.push([field, given]);
  }
  return pairs;
}

export const isBlank = (row) => said(row).length === 0;
export const everyRow = (night) => [...night.players, ...night.rounds.flat()];
export const isEmpty = (night) => everyRow(night).every(isBlank);
export const playerNames = (night) => night.players.map(({ name }) => name).filter(Boolean);
const hasPurse = (row) => row.winner_purse || row.loser_purse || row.take;
export const hasPurses = (night) => night.rounds.flat().some(hasPurse);

/** The players, or the round, that holds this row. */
export function listOf(night, id) {
  return [night.players, ...night.rounds].find((rows) => rows.some((row) => row.id === id));
}

export const rowOf = (night, id) => everyRow(night).find((row) => row.id === id);

/** There is always an empty line to write on next. */
export function withBlankLines(night) {
  const { players, rounds } = night;
  // Somebody else may take a leaver's seat.
  const most = MOST_PLAYERS + rounds.flat().filter(({ kind }) => kind === "leave").length;
  while (players.length < FEWEST_PLAYERS || (players.length < most && !isBlank(players.at(-1)))) {
    players.push({ id: newId() });
  }
  while (rounds.length < ROUNDS) rounds.push([]);
  for (const rows of rounds) {
    if (rows.at(-1)?.kind !== "match" || !isBlank(rows.at(-1))) rows.push({ id: newId(), kind: "match" });
  }
  return night;
}

export const blankNight = (resultsOnly) =>
  withBlankLines({
    night_sheet: newId(),
    date: today(),
    results_only: resultsOnly,
    players: [],
    rounds: [],
    territories: [],
  });

/** By name key, who each card was last written against. */
export function holders(night) {
  const held = new Map();
  const note = (card, player) => card && held.set(nameKey(card), { card, player: player ?? "" });
  for (const { name, picks = [] } of night.players) for (const pick of picks) note(pick, name);
  for (const row of night.rounds.flat()) {
    if (row.kind === "trade") note(row.card, row.to);
    for (const field of ["winner", "loser", "territory"]) {
      if (row[`${field}_player`]) note(row[field], row[`${field}_player`]);
    }
  }
  return held;
}

/**
 * One row a line. With ids, it keeps the empty rows too,
 * so that an answer can point at a row and give its number.
 */
export function asText(night, { campaign, ids = false }) {
  const line = (row) =>
    JSON.stringify({ id: ids ? row.id : undefined, kind: row.kind, ...Object.fromEntries(said(row)) });
  const lines = (rows) => `[\n${rows.filter((row) => ids || !isBlank(row)).map(line).join(",\n")}\n]`;
  const { night_sheet, date, territories } = night;
  const heading = JSON.stringify({ night_sheet, campaign, date, territories }).slice(0, -1);
  return `${heading},\n"players":${lines(night.players)},\n"rounds":[${night.rounds.map(lines).join(",")}]}`;
}

/** Null unless it holds a whole night. Chat adds words around a text, and swaps its spaces. */
export function fromText(text) {
  const asString = (value) => String(value ?? "");
  const read = (written) => {
    const row = {};
    for (const [field, value] of Object.entries(written)) {
      // What was said about the cards' effects is kept just as Ringside put it.
      if (field === "cards") row.cards = [...value];
      else row[field] = isList(field) ? value.map(asString) : asString(value);
    }
    return { ...row, id: newId() };
  };
  try {
    const json = text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1);
    const found = JSON.parse(json.replaceAll("\u00a0", " "));
    const night = {
      night_sheet: found.night_sheet.match(/^[0-9a-z]{12,32}$/)[0],
      date: asString(found.date),
      players: found.players.map(read),
      rounds: found.rounds.map((rows) => rows.map(read)),
      territories: found.territories.map(asString),
    };
    if (!night.rounds.flat().every(({ kind }) => KINDS.includes(kind))) return null;
    night.results_only = !hasPurses(night);
    return { night: withBlankLines(night), campaign: asString(found.campaign) };
  } catch {
    return null;
  }
}

// The fields of each kind of row, and the names that each field offers.
import { everyRow, holders, nameKey, playerNames } from "./night.js";
import { known } from "./open_night.js";

const SHORTEST_WITH_A_SLIP = 4;

export const KIND_NAMES = {
  match: "Match",
  challenge: "Challenge",
  plot: "Plot card",
  sticker: "Sticker",
  award: "Belt awarded",
  vacate: "Belt vacated",
  cash: "Other cash",
  trade: "Card changes hands",
  join: "Player sits down late",
  leave: "Player leaves",
};

const amount = (label, hint, from, to) => ({ label, hint, numbers: [from, to] });
const whose = (of) => ({ label: `Who holds the ${of}`, hint: "Whose?", offers: "seated", of });

/** `hint` is the label where that would not fit. */
export const FIELDS = {
  name: { label: "Player", offers: "players" },
  picks: { label: "Holds", hint: "+ Holds", offers: "picks" },
  pile: amount("Pile", "$", 0, 119),
  goal: { label: "Goal", offers: "goals" },
  met: { label: "Met?", offers: "yesOrNo" },
  event: { label: "Event", offers: "events" },
  winner: { label: "Winner", offers: "wrestlers" },
  winner_player: whose("winner"),
  winner_purse: amount("Winner’s purse", "$", 0, 29),
  loser: { label: "Loser", offers: "wrestlers" },
  loser_player: whose("loser"),
  loser_purse: amount("Loser’s purse", "$", 0, 29),
  dice: amount("Dice rolled", "Dice", 2, 19),
  belts: { label: "Belt won", offers: "belts" },
  declined: { label: "Belt left with the loser", offers: "belts" },
  non_title: { label: "Non-title?", offers: "nonTitle" },
  no_contest: { label: "No contest?", offers: "noContest" },
  territory: { label: "Territory that collected", offers: "territories" },
  territory_player: whose("territory"),
  take: amount("The territory’s take", "$", 0, 29),
  player: { label: "Player", offers: "seated" },
  to: { label: "To", offers: "seated" },
  amount: amount("Amount", "$", -12, 17),
  answer: { label: "Answer", offers: "answers" },
  reason: { label: "Reason" },
  plot: { label: "Plot card", offers: "plots" },
  sticker: { label: "Sticker", offers: "stickers" },
  card: { label: "Card", offers: "held" },
  belt: { label: "Belt", offers: "belts" },
  wrestler: { label: "To", offers: "wrestlers" },
};

/** By kind, its fields in order, each with what differs from the above. A match has its own layout. */
export const OTHER_ROWS = {
  challenge: {
    player: { label: "From" },
    to: {},
    amount: amount("Offer in dollars", "$", 0, 17),
    answer: {},
  },
  plot: { player: { label: "Played by" }, plot: {} },
  sticker: { sticker: {}, card: { label: "On", offers: "cards" } },
  award: { belt: {}, wrestler: {} },
  vacate: { belt: {} },
  cash: { player: {}, amount: { label: "Amount, below 0 if they paid" }, reason: {} },
  trade: { card: {}, to: {} },
  join: { player: {} },
  leave: { player: {} },
};

export const fieldOf = (row, field) => ({ ...FIELDS[field], ...OTHER_ROWS[row.kind]?.[field] });

// Nothing else can go in these.
const CLOSED = ["seated", "answers", "yesOrNo", "nonTitle", "noContest", "cards"];
export const takesNewNames = (offers) => !CLOSED.includes(offers);

const STACKS = ["$1", "$2", "$3", "$4", "$5"];

export function isNewName(offers, name) {
  if (!offers || !name || !takesNewNames(offers) || offers === "goals" || /^\$?\d+$/.test(name)) return false;
  const key = nameKey(name);
  return !(known[offers] ?? [...known.wrestlers, ...known.territories]).some(([one]) => nameKey(one) === key);
}

const plain = (names) => names.map((name) => ({ name, about: "" }));

function unique(choices) {
  const byKey = new Map();
  for (const choice of choices) {
    if (choice.name && !byKey.has(nameKey(choice.name))) byKey.set(nameKey(choice.name), choice);
  }
  return [...byKey.values()];
}

/**
 * What a field can be, as { name, about, tonight }, the likeliest first.
 * `writing` is the text in the field itself.
 */
export function choicesFor(night, offers, writing = "") {
  const held = holders(night);
  const written = (...fields) => {
    const names = everyRow(night).flatMap((row) => fields.flatMap((field) => row[field] ?? []));
    return names.filter((_, at) => at !== names.indexOf(writing));
  };
  const deck = (slug, ...more) =>
    unique([...known[slug].map(([name, about]) => ({ name, about })), ...plain(more)]);
  const heldFirst = (cards) => {
    const marked = cards.map((card) => {
      const holder = held.get(nameKey(card.name));
      return holder ? { name: card.name, about: holder.player, tonight: true } : card;
    });
    return [...marked.filter(({ tonight }) => tonight), ...marked.filter(({ tonight }) => !tonight)];
  };
  const without = (choices, names) =>
    choices.filter(({ name }) => !names.map(nameKey).includes(nameKey(name)));
  const territories = () => deck("territories", ...night.territories, ...written("territory"));
  const wrestlers = () => {
    const territoryNames = territories().map(({ name }) => name);
    const picked = without(plain(written("picks")), territoryNames).map(({ name }) => name);
    return deck(
      "wrestlers",
      ...written("winner", "loser", "wrestler"),
      ...picked.filter((name) => !/^\$?\d\d?$/.test(name)),
    );
  };
  const events = () => deck("events", ...written("event"));
  return {
    players: () => without(deck("players"), written("name")),
    seated: () => plain(playerNames(night)),
    picks: () => without([...wrestlers(), ...territories(), ...plain(STACKS)], written("picks")),
    wrestlers: () => heldFirst(wrestlers()),
    territories: () => heldFirst(territories()),
    held: () => heldFirst([...wrestlers(), ...territories()]),
    cards: () => heldFirst([...wrestlers(), ...territories(), ...events()]),
    events,
    stickers: () => deck("stickers", ...written("sticker")),
    plots: () => deck("plots", ...written("plot")),
    goals: () => deck("goals"),
    belts: () => deck("belts", ...written("belts", "belt", "declined")),
    answers: () => plain(["Accepted", "Declined"]),
    yesOrNo: () => plain(["Yes", "No"]),
    nonTitle: () => plain(["Non-title"]),
    noContest: () => plain(["No contest"]),
  }[offers]();
}

/**
 * Those with a word that begins with each typed word.
 * The very name comes first, then names that begin so.
 */
export function matching(choices, typed) {
  const wanted = nameKey(typed);
  const rank = ({ name, tonight }) => {
    const key = nameKey(name);
    const words = key.split(/[^\p{L}\p{N}]+/u);
    const inWords = wanted.split(" ").every((part) => words.some((word) => word.startsWith(part)));
    if (key === wanted) return 0;
    if (!key.startsWith(wanted) && !inWords) return null;
    return (tonight ? 1 : 3) + (key.startsWith(wanted) ? 0 : 1);
  };
  const ranked = choices.map((choice) => [rank(choice), choice]).filter(([place]) => place !== null);
  return ranked.sort(([one], [other]) => one - other).map(([, choice]) => choice);
}

/** The name, and each way of dropping one letter from it. Names one slip apart share one of these. */
function spellings(name) {
  const letters = [...nameKey(name)];
  const without = (at) => letters.filter((_, place) => place !== at).join("");
  return [letters.join(""), ...letters.map((_, at) => without(at))];
}

/** The choices that a new name may be a mistyping of, unless they are on offer already. */
function similar(choices, name) {
  const typed = new Set(spellings(name));
  const offered = new Set(matching(choices, name));
  const isNear = (choice) => spellings(choice.name).some((spelling) => typed.has(spelling));
  const near = choices.filter((choice) => !offered.has(choice) && isNear(choice));
  return near.map((choice) => ({ ...choice, about: "A very similar name" }));
}

/**
 * The ways to take typed text as it stands, unless one of the choices is that name.
 * Similar names come after them, so that Enter never takes one in its place.
 */
export function asNew(choices, offers, typed) {
  const name = typed.trim();
  if (!name || !takesNewNames(offers) || choices.some((choice) => nameKey(choice.name) === nameKey(name))) {
    return [];
  }
  if (offers === "goals") return [{ name, about: "In your own words" }];
  const isMoney = /^\$?\d+$/.test(name);
  const near = isMoney || name.length < SHORTEST_WITH_A_SLIP ? [] : similar(choices, name);
  if (!["picks", "held"].includes(offers) || isMoney) return [{ name, about: "New" }, ...near];
  return [{ name, about: "New wrestler" }, { name, about: "New territory", territory: true }, ...near];
}

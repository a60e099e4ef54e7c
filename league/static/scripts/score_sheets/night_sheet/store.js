// The nights that this browser holds, each as { key, mark, campaign, address, changed, night }.
// Phones hold nights from earlier releases, so the keys and fields are stored data.
import { isEmpty } from "./night.js";

const PREFIX = "ringside-night:";
const { local } = Ringside;
// Those that the browser would not store last as long as the page.
const unstored = new Map();

const isRows = (rows) => Array.isArray(rows) && rows.every(Boolean);

function read(key) {
  const kept = local.read(PREFIX + key);
  const { players, rounds } = kept?.night ?? {};
  return isRows(players) && isRows(rounds) && rounds.every(isRows) ? kept : null;
}

export const findNight = (key) => unstored.get(key) ?? read(key);
export const isAllStored = () => unstored.size === 0;

/** Of every campaign, the last changed first. */
export function allNights() {
  const stored = local.keys(PREFIX).map((key) => key.slice(PREFIX.length));
  const keys = new Set([...unstored.keys(), ...stored]);
  const nights = [...keys].map(findNight).filter(Boolean);
  return nights.sort((one, other) => other.changed - one.changed);
}

/** One campaign's nights that have something in them, the last changed first. */
export const unsentNights = (mark) =>
  allNights().filter((kept) => kept.mark === mark && !isEmpty(kept.night));

export function keepNight(kept) {
  if (local.write(PREFIX + kept.key, kept)) unstored.delete(kept.key);
  else unstored.set(kept.key, kept);
}

export function dropNight(key) {
  unstored.delete(key);
  local.remove(PREFIX + key);
}

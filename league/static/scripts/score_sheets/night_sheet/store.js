// The nights that this browser holds, each as { key, mark, campaign, address, changed, night }.

const PREFIX = "ringside-night:";
// Those that the browser would not store last as long as the page.
const unstored = new Map();

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export const findNight = (key) => unstored.get(key) ?? read(key);
export const isAllStored = () => unstored.size === 0;

/** Of every campaign, the last changed first. */
export function allNights() {
  const keys = new Set([...unstored.keys(), ...storedKeys()]);
  return [...keys].map(findNight).filter((kept) => kept?.night).sort((one, other) => other.changed - one.changed);
}

export function keepNight(kept) {
  try {
    localStorage.setItem(PREFIX + kept.key, JSON.stringify(kept));
    unstored.delete(kept.key);
  } catch {
    unstored.set(kept.key, kept);
  }
}

export function dropNight(key) {
  unstored.delete(key);
  if (read(key)) localStorage.removeItem(PREFIX + key);
}

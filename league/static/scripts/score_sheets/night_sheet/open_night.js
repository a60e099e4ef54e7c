// The night on the page. Each change starts from the stored copy, so two tabs add to each other's work.
import { blankNight, isEmpty, newId, today, withBlankLines } from "./night.js";
import { dropNight, findNight, keepNight, unsentNights } from "./store.js";

export const page = document.getElementById("main").dataset;

/** What the campaign had when Ringside last answered. */
export const known = JSON.parse(document.getElementById("known").textContent);

let kept;
// Whether the store has had it, so that its absence means that another tab sent or deleted it.
let wasKept = false;

const announce = (name) => document.dispatchEvent(new Event(name));
export const redraw = () => announce("night:draw");
export const night = () => kept.night;
export const openKey = () => kept.key;

export function open(other) {
  kept = other;
  wasKept = Boolean(findNight(other.key));
  announce("night:opened");
  redraw();
}

export function openNew(fresh = blankNight(known.results_only)) {
  const { mark, campaign, address } = page;
  open({ key: newId(), mark, campaign, address, night: fresh });
  if (!isEmpty(fresh)) change(() => {});
}

/** Opens this campaign's last changed night that has not been sent, or else a blank one. */
export function openLatest() {
  const [latest] = unsentNights(page.mark);
  if (latest) open(latest);
  else openNew();
}

/** `quietly` is for a name that is half typed: it is kept, but the page waits for the rest. */
export function change(edit, { quietly = false } = {}) {
  kept = findNight(kept.key) ?? kept;
  edit(kept.night);
  withBlankLines(kept.night);
  kept.changed = Date.now();
  keepNight(kept);
  wasKept = true;
  announce("night:changed");
  if (!quietly) redraw();
}

/** Deletes the open night from this device. */
export function close() {
  dropNight(kept.key);
  openLatest();
}

/** Takes in what another tab has done. False if it sent or deleted this night. */
export function catchUp() {
  const stored = findNight(kept.key);
  if (wasKept && !stored) {
    openLatest();
    return false;
  }
  kept = stored ?? kept;
  // A blank sheet may have been left open for days.
  if (!wasKept) kept.night.date = today();
  redraw();
  return true;
}

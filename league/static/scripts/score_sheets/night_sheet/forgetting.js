// Clears what the offline notepad kept, for one campaign's mark or, given none, for all.
import { dropPage, OPENED, SHEETS } from "./kept_pages.js";
import { isEmpty } from "./night.js";
import { allNights, dropNight } from "./store.js";

async function dropPages(mark) {
  for (const key of Object.keys(localStorage).filter((one) => one.startsWith(OPENED + mark))) {
    const address = localStorage.getItem(key);
    await fetch(address, { cache: "reload", headers: { "Ringside-Forget": "yes" } });
    localStorage.removeItem(key);
    if (window.caches) await dropPage(address);
  }
}

async function dropWorker(mark) {
  if (mark && (await (await caches.open(SHEETS)).keys()).length) return;
  await (await navigator.serviceWorker.getRegistration())?.unregister();
  for (const name of await caches.keys()) if (name.startsWith("ringside-")) await caches.delete(name);
}

/** False if the person would rather keep a night that has not been sent. */
export async function forget(mark) {
  const nights = allNights().filter((kept) => kept.mark.startsWith(mark));
  const unsent = nights.filter(({ night }) => !isEmpty(night));
  const named = unsent.map(({ campaign, night }) => `${campaign}, ${night.date}`).join("; ");
  const warning = `This device has an offline notepad that has not been sent (${named}).`;
  if (unsent.length && !confirm(`${warning} Going on deletes it. Go on?`)) return false;
  for (const { key } of nights) dropNight(key);
  // A browser that forbids storage has nothing to clear.
  await dropPages(mark).catch(() => {});
  if (window.caches) await dropWorker(mark).catch(() => {});
  return true;
}

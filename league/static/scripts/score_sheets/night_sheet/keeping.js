// Keeps the page itself for when there is no signal, and its names up to date when there is.
import { dropPage, OPENED, SHEETS } from "./kept_pages.js";
import { known, page } from "./open_night.js";
import { isAllStored } from "./store.js";

const hasWorkers = "serviceWorker" in navigator;

function takeNames(text) {
  const fresh = Ringside.parse(text);
  const { mark, edition } = fresh.getElementById("main").dataset;
  // The browser's cache now holds the new page, and must hold its files too.
  if ((mark !== page.mark || edition !== page.edition) && isAllStored()) return location.reload();
  if (mark !== page.mark) return;
  Object.assign(known, JSON.parse(fresh.getElementById("known").textContent));
  for (const id of ["champions", "purses"]) document.getElementById(id).replaceWith(fresh.getElementById(id));
}

async function keepWithWorker(answer) {
  const registration = await navigator.serviceWorker.register(page.worker);
  await registration.update();
  await navigator.serviceWorker.ready;
  await (await caches.open(SHEETS)).put(page.address, answer);
}

async function sayHowItIsKept() {
  const worker = (await navigator.serviceWorker.getRegistration())?.active;
  const kept = worker && (await caches.match(page.address, { cacheName: SHEETS, ignoreVary: true }));
  const how = kept ? "worker" : "browser";
  for (const line of document.querySelectorAll("[data-kept]")) line.hidden = line.dataset.kept !== how;
}

async function refresh() {
  const answer = await fetch(page.address, { cache: "no-cache", redirect: "manual" });
  const isTurnedAway = answer.type === "opaqueredirect" || [403, 404].includes(answer.status);
  if (isTurnedAway && hasWorkers) await dropPage(page.address);
  if (!answer.ok) return;
  takeNames(await answer.clone().text());
  localStorage.setItem(OPENED + page.mark, page.address);
  if (hasWorkers) await keepWithWorker(answer);
}

// Any of this can fail, with no signal or with storage forbidden.
// The page then goes on saying the least that holds.
const tell = () => hasWorkers && sayHowItIsKept().catch(() => {});
tell();
refresh().catch(() => {}).then(tell);

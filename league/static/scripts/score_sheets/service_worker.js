// Opens the offline notepad with no signal, and offers it in place of any other page that cannot be reached.
// It stores no other page, and leaves alone every request
// that is not for a whole page or one of the sheet's files.
"use strict";

const { name, offline, assets } = self.edition;
// The sheets' own pages put them here, and take them out again.
const SHEETS = "ringside-sheets";
const FILES = `ringside-files:${name}`;
const PATIENCE = 3000;
// What a proxy says when Ringside is not running behind it.
const NOBODY_THERE = [502, 504];

async function install() {
  const files = await caches.open(FILES);
  const sheets = await caches.open(SHEETS);
  await files.addAll([offline, ...assets]);
  // A sheet kept before an upgrade names the files of its own time.
  const kept = await sheets.keys();
  const fresh = await Promise.all(
    kept.map(({ url }) => fetch(url, { cache: "no-cache", redirect: "manual" })),
  );
  if (fresh.some(({ status }) => status >= 500)) throw new Error("Ringside is not ready.");
  for (const [at, sheet] of kept.entries()) {
    if (fresh[at].ok) await sheets.put(sheet, fresh[at]);
    else await sheets.delete(sheet, { ignoreVary: true });
  }
  await self.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((key) => key.startsWith("ringside-files:") && key !== FILES);
  await Promise.all(old.map((key) => caches.delete(key)));
  await self.clients.claim();
}

const stored = (address, cacheName) =>
  caches.match(address, { cacheName, ignoreVary: true, ignoreSearch: true });

async function page(request) {
  const live = fetch(request);
  const answered = live.then((answer) => (NOBODY_THERE.includes(answer.status) ? null : answer), () => null);
  const sheet = await stored(request.url, SHEETS);
  if (!sheet) return (await answered) ?? (await stored(offline, FILES)) ?? live;
  // One bar of signal can keep a request waiting for minutes.
  const tooLong = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return (await Promise.race([answered, tooLong])) ?? sheet;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") {
    event.respondWith(page(request));
  } else if (assets.includes(new URL(request.url).pathname)) {
    event.respondWith(stored(request.url, FILES).then((file) => file ?? fetch(request)));
  }
});

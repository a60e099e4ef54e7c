// Learns of a campaign's changes: from a stream where the server holds one, and otherwise by asking.
// The big screen uses this too, so it keeps to what Chromium 76 has: no `?.` and no `??`.
"use strict";

/**
 * `page()` gives the page's `poll` address, `mark` and `revision`.
 * `onRevision` is called at each change, and twice a second besides,
 * so that a page that was busy gets another chance.
 * `onTrouble` is given "offline", "signed out", "deleted", "replaced", or null once all is well again.
 */
// deno-lint-ignore no-unused-vars
function followCampaign({ page, onRevision, onTrouble }) {
  const EVERY_MS = 550;
  const WHILE_AWAY_MS = 1500;
  const PATIENCE_MS = 4000;
  // The server repeats itself every five seconds.
  const LONGEST_SILENCE_MS = 7000;
  const BEFORE_ANOTHER_STREAM_MS = 30000;
  // A browser makes only six connections to a host over HTTP/1.1, and each stream keeps one.
  const MOST_STREAMS = 3;

  const otherTabs = window.BroadcastChannel && new BroadcastChannel("ringside-streams");
  let timer;
  let misses = 0;
  let asking = null;
  let trouble = null;
  let stream = null;
  let noStreamUntil = 0;

  function report(now) {
    if (now) closeStream();
    if (now !== trouble) onTrouble(trouble = now);
  }

  function checkIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => repeat() || poll(), milliseconds);
  }

  /** Passes on what the stream last said, unless the page knows better. Returns whether it did. */
  function repeat() {
    if (!stream || stream.revision < Number(page().revision)) return false;
    checkIn(EVERY_MS);
    onRevision(stream.revision);
    return true;
  }

  async function ask(shown, signal) {
    const response = await fetch(shown.poll, { signal, cache: "no-store" });
    if (response.status === 403) return { trouble: "signed out" };
    if (response.status === 404) return { trouble: "deleted" };
    const answer = await response.json();
    return { ...answer, trouble: answer.mark === shown.mark ? null : "replaced" };
  }

  async function poll() {
    clearTimeout(timer);
    if (asking) asking.abort();
    const mine = (asking = new AbortController());
    const shown = page();
    if (!shown.poll) return report(null);
    if (document.hidden) return closeStream();
    const limit = setTimeout(() => mine.abort(), PATIENCE_MS);
    const answer = await ask(shown, mine.signal).catch(() => null);
    clearTimeout(limit);
    if (mine !== asking) return;
    misses = answer ? 0 : misses + 1;
    if (!answer) closeStream();
    // One lost request is ordinary on Wi-Fi.
    if (answer || misses > 1 || !navigator.onLine) report(answer ? answer.trouble : "offline");
    checkIn(trouble ? WHILE_AWAY_MS : EVERY_MS);
    if (!answer || answer.trouble || shown !== page()) return;
    if (answer.streams && !stream && performance.now() >= noStreamUntil) openStream(shown);
    onRevision(answer.revision);
  }

  function openStream({ poll: address, mark }) {
    const source = new EventSource(address);
    const mine = (stream = { source, mark, revision: -1, opened: Date.now() + Math.random(), elders: 0 });
    const giveUp = () => {
      // One that never spoke is being refused or held back, as some proxies do.
      closeStream(mine.revision < 0 ? BEFORE_ANOTHER_STREAM_MS : EVERY_MS);
      poll();
    };
    const listen = () => {
      clearTimeout(mine.silence);
      mine.silence = setTimeout(() => {
        misses++;
        giveUp();
      }, LONGEST_SILENCE_MS);
    };
    source.onerror = giveUp;
    source.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.mark !== mark) return giveUp();
      mine.revision = news.revision;
      listen();
      repeat();
    };
    listen();
    if (otherTabs) otherTabs.postMessage({ opened: mine.opened });
  }

  function closeStream(restMilliseconds = 0) {
    if (!stream) return;
    clearTimeout(stream.silence);
    stream.source.close();
    stream = null;
    noStreamUntil = performance.now() + restMilliseconds;
  }

  // Each window with an older stream answers a newcomer, which polls instead if there are too many.
  if (otherTabs) {
    otherTabs.onmessage = ({ data }) => {
      if (!stream) return;
      if (data.opened > stream.opened) otherTabs.postMessage({ olderThan: data.opened });
      if (data.olderThan !== stream.opened) return;
      stream.elders += 1;
      if (stream.elders >= MOST_STREAMS) closeStream(BEFORE_ANOTHER_STREAM_MS);
    };
  }

  document.addEventListener("visibilitychange", () => poll());
  for (const type of ["online", "offline", "pageshow", "focus"]) addEventListener(type, () => poll());

  return {
    poll,
    repeat,
    pageChanged() {
      if (stream && stream.mark !== page().mark) closeStream();
      checkIn(trouble ? 0 : EVERY_MS);
    },
  };
}

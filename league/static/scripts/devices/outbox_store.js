// The entries that this browser holds. One is written here before it is sent, and stays
// until it is saved or discarded. Its state is "sending", "waiting", "refused", or
// "withdrawn": undone while it waited.
// Phones hold entries from earlier releases, so the keys and fields are stored data.
"use strict";

{
  const PREFIX = "ringside-outbox:";
  const REMEMBERED = 40;
  const { local, session } = Ringside;
  const announce = () => document.dispatchEvent(new Event("ringside:outbox"));

  // By key, the entries whose latest change did not fit in storage.
  const unstored = new Map();

  // Saved since this page was drawn.
  let landed = [];
  Ringside.each("#main", () => (landed = []));

  const isWhole = (entry) => ["token", "url", "body"].every((field) => typeof entry?.[field] === "string");

  /** All that were entered at this address, oldest first. */
  function ofEveryCampaign() {
    const read = (key) => (unstored.has(key) ? { ...unstored.get(key) } : local.read(key));
    return local.keys(PREFIX).map(read).filter(isWhole).sort((one, other) => one.at - other.at);
  }

  /** This campaign's in any of these states, or all of them, oldest first. */
  function entries(...states) {
    const ours = ofEveryCampaign().filter(({ mark }) => mark === Ringside.page().mark);
    return ours.filter(({ state }) => !states.length || states.includes(state));
  }

  const find = (token) => entries().find((entry) => entry.token === token);

  /** What this device has done that the page does not show yet, in order. */
  const unseen = () => [...landed, ...entries("waiting")];

  /** Stores the entry with these changes. False if the browser holds no copy of it. */
  function keep(entry, changes) {
    const key = PREFIX + entry.token;
    Object.assign(entry, changes);
    if (local.write(key, entry)) unstored.delete(key);
    else if (local.read(key)) unstored.set(key, { ...entry });
    else return false;
    announce();
    return true;
  }

  function drop({ token }) {
    local.remove(PREFIX + token);
    unstored.delete(PREFIX + token);
    announce();
  }

  /** Takes out an entry that the server has saved. */
  function land(entry) {
    landed.push(entry);
    remember(entry);
    drop(entry);
  }

  const ownKey = () => `${Ringside.page().mark}:own`;

  function ownTokens() {
    const tokens = session.read(ownKey());
    return Array.isArray(tokens) ? tokens : [];
  }

  function withEntry(tokens, { token, flips, removes }) {
    const undone = `!${flips}`;
    const others = tokens.filter((one) => ![token, flips, undone].includes(one));
    return [...others, removes ? undone : flips ?? token];
  }

  /** Notes that the entry is this device's own. */
  function remember(entry) {
    session.write(ownKey(), withEntry(ownTokens(), entry).slice(-REMEMBERED));
  }

  /**
   * The tokens of this device's recent entries, which cannot overtake its next.
   * "!" marks one that it undid.
   */
  const follows = () => entries("waiting").reduce(withEntry, ownTokens()).join(" ");

  Ringside.outbox = { ofEveryCampaign, entries, find, unseen, keep, drop, land, remember, follows };
  addEventListener("storage", announce);
}

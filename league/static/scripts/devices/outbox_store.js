// The entries that this browser holds. One is written here before it is sent, and stays until it is saved or discarded.
// It is "sending", "waiting", "refused", or "withdrawn": undone while it waited.
"use strict";

{
  const PREFIX = "ringside-outbox:";
  const REMEMBERED = 40;
  const announce = () => document.dispatchEvent(new Event("ringside:outbox"));

  // Saved since this page was drawn.
  let landed = [];
  Ringside.each("#main", () => (landed = []));

  const ownKey = () => `${Ringside.page().mark}:own`;
  const own = () => JSON.parse(sessionStorage.getItem(ownKey())) ?? [];
  const withDeed = (tokens, { token, flips, removes }) => [
    ...tokens.filter((one) => ![token, flips, `!${flips}`].includes(one)),
    removes ? `!${flips}` : flips ?? token,
  ];

  Ringside.outbox = {
    /** This campaign's in any of these states, oldest first. */
    entries(...states) {
      // Some televisions' browsers have no storage.
      return Object.keys(window.localStorage ?? {})
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => JSON.parse(localStorage.getItem(key)))
        .filter((entry) => entry?.mark === Ringside.page().mark && (!states.length || states.includes(entry.state)))
        .sort((one, other) => one.at - other.at);
    },

    find: (token) => Ringside.outbox.entries().find((entry) => entry.token === token),

    /** What this device has done that the page does not show yet, in order. */
    unseen: () => [...landed, ...Ringside.outbox.entries("waiting")],

    keep(entry, changes) {
      try {
        localStorage.setItem(PREFIX + entry.token, JSON.stringify(Object.assign(entry, changes)));
      } catch {
        return false;
      }
      announce();
      return true;
    },

    drop({ token }) {
      localStorage.removeItem(PREFIX + token);
      announce();
    },

    land(entry) {
      landed.push(entry);
      Ringside.outbox.remember(entry);
      Ringside.outbox.drop(entry);
    },

    remember(entry) {
      sessionStorage.setItem(ownKey(), JSON.stringify(withDeed(own(), entry).slice(-REMEMBERED)));
    },

    /** The tokens of this device's recent entries, which cannot overtake its next. "!" marks one that it undid. */
    follows: () => Ringside.outbox.entries("waiting").reduce(withDeed, own()).join(" "),
  };

  addEventListener("storage", announce);
}

// The deeds that this browser holds. One is written here before it is sent, and stays until it is saved or discarded.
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
    deeds(...states) {
      // Some televisions' browsers have no storage.
      return Object.keys(window.localStorage ?? {})
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => JSON.parse(localStorage.getItem(key)))
        .filter((deed) => deed?.mark === Ringside.page().mark && (!states.length || states.includes(deed.state)))
        .sort((one, other) => one.at - other.at);
    },

    find: (token) => Ringside.outbox.deeds().find((deed) => deed.token === token),

    /** What this device has done that the page does not show yet, in order. */
    unseen: () => [...landed, ...Ringside.outbox.deeds("waiting")],

    keep(deed, changes) {
      try {
        localStorage.setItem(PREFIX + deed.token, JSON.stringify(Object.assign(deed, changes)));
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

    land(deed) {
      landed.push(deed);
      Ringside.outbox.remember(deed);
      Ringside.outbox.drop(deed);
    },

    remember(deed) {
      sessionStorage.setItem(ownKey(), JSON.stringify(withDeed(own(), deed).slice(-REMEMBERED)));
    },

    /** The tokens of this device's recent deeds, which cannot overtake its next. "!" marks one that it undid. */
    follows: () => Ringside.outbox.deeds("waiting").reduce(withDeed, own()).join(" "),
  };

  addEventListener("storage", announce);
}

import { deepStrictEqual as same, match, notStrictEqual, ok } from "node:assert";
import { FORBIDDEN, MARK, Storage, STORED_BY_0_2_0 } from "./browser.js";
import { MATCH, NO_ANSWER, refusal, SAVED, Tab, TAKE_BACK } from "./table_tab.js";

const { test } = Deno;

/** A tab that saved these results with no signal. */
function offlineWith(...winners) {
  const tab = new Tab().goOffline();
  for (const winner of winners) tab.save(winner);
  return tab;
}

// Storing

test("a result is stored before it is sent, and stays until it is answered", () => {
  const tab = new Tab();
  tab.enter("Rex");
  const answer = tab.submit();
  same(tab.held(), ["sending: Rex won"]);
  answer();
  same(Object.keys(tab.local), []);
});

test("however many results wait, they are one line, which stays open once it is opened", () => {
  const tab = offlineWith("Rex", "Ox");
  const lines = () => tab.document.getElementById("status").children;
  same(lines().map((line) => line.firstChild.textContent), ["2 waiting to save"]);
  same(lines()[0].open, false);
  lines()[0].open = true;
  tab.save("Kid");
  same(lines().map((line) => line.open), [true]);
});

test("a result saved offline is read back after a reload, and the form is ready for another", () => {
  const tab = new Tab().goOffline();
  const token = tab.save("Rex");
  same(tab.server.requests, []);
  same(tab.form.entered, {});
  notStrictEqual(tab.form.elements.token.value, token);
  match(tab.reopened().status(), /Waiting to save: Rex won/);
});

test("any text comes back as it was entered", async () => {
  const name = 'Zoë "🤼" & <b>=%20\n力士';
  const tab = offlineWith(name).reopened();
  await tab.reconnect();
  same(tab.server.sent("winner"), [name]);
});

test("another campaign neither lists nor sends what waits", async () => {
  const tab = offlineWith("Rex");
  const other = tab.reopened({ mark: "another" });
  await other.reconnect();
  same([other.held(), tab.server.requests], [[], []]);
  same(tab.held(), ["waiting: Rex won"]);
});

test("an unfinished form keeps its input and does not wait", () => {
  const tab = new Tab().goOffline();
  tab.form.addEventListener("ringside:wait", (event) => event.preventDefault());
  tab.save("Rex");
  same([tab.held(), tab.form.entered], [[], { winner: "Rex" }]);
});

// Order

test("results are sent in the order entered, even if the clock is set back", async () => {
  const realNow = Date.now;
  let now = 5000;
  Date.now = () => (now -= 100);
  try {
    const entered = offlineWith("Rex", "Ox", "Kid");
    const shuffled = Object.fromEntries(Object.entries(entered.local).reverse());
    const tab = new Tab({ local: new Storage(shuffled) });
    await tab.reconnect();
    same(tab.server.sent("winner"), ["Rex", "Ox", "Kid"]);
    same(tab.held(), []);
  } finally {
    Date.now = realNow;
  }
});

test("a result saved online goes behind one that still waits, and names it", async () => {
  const tab = new Tab().goOffline();
  const first = tab.save("Rex");
  tab.Ringside.trouble = null;
  tab.save("Ox");
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Rex", "Ox"]);
  same(tab.server.sent("follows"), ["", first]);
});

const TROUBLES = {
  "no answer": NO_ANSWER,
  "a fault": { status: 500 },
  "a lapsed sign-in": { status: 403, signedOut: true },
  "another campaign at the address": { status: 409 },
};
for (const [trouble, answer] of Object.entries(TROUBLES)) {
  test(`after ${trouble}, everything still waits and nothing overtakes`, async () => {
    const tab = offlineWith("Rex", "Ox");
    tab.server.answers = [answer];
    await tab.reconnect();
    same(tab.server.sent("winner"), ["Rex"]);
    same(tab.held(), ["waiting: Rex won", "waiting: Ox won"]);
  });
}

// One token

test("a result whose answer was lost is sent again under the same token, and then no more", async () => {
  const tab = new Tab();
  tab.server.answers = [NO_ANSWER];
  const token = tab.save("Rex");
  await tab.reconnect();
  await tab.reconnect();
  same(tab.server.sent("token"), [token, token]);
  same(tab.held(), []);
});

test("a double tap waits once, and the same result entered again waits again", () => {
  const tab = offlineWith("Rex");
  tab.form.entered = { winner: "Rex" };
  tab.submit();
  same(tab.held(), ["waiting: Rex won"]);
  tab.save("Rex");
  same(tab.held(), ["waiting: Rex won", "waiting: Rex won"]);
});

test("a form that is saved only once replaces its waiting copy", async () => {
  const tab = new Tab().goOffline();
  tab.form.dataset.once = "";
  tab.save("Rex");
  tab.save("Ox");
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Ox"]);
});

test("what waited through a new sign-in goes with the new cookie", async () => {
  const tab = offlineWith("Rex");
  tab.document.cookie = "ringside_csrf=fresh";
  await tab.reconnect();
  same(tab.server.sent("csrfmiddlewaretoken"), ["fresh"]);
});

// Refusals

test("a refused result is kept with its input and the cause, and the next goes on", async () => {
  const tab = offlineWith("Rex", "Ox");
  tab.server.answers = [refusal("The round\n  has ended.")];
  await tab.reconnect();
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Rex", "Ox"]);
  const reloaded = tab.reopened();
  match(reloaded.status(), /Not saved: Rex won The round has ended\. Review Discard/);
  match(reloaded.outbox.entries()[0].body, /winner=Rex/);
});

test("a refused result that is put right takes its own place", async () => {
  const tab = offlineWith("Rex");
  tab.server.answers = [refusal("Who lost?"), refusal("Which event?")];
  await tab.reconnect();
  tab.save("Ox");
  same(tab.held(), ["refused: Ox won"]);
  tab.save("Kid");
  same(tab.held(), []);
});

test("a refused result is discarded only once the person agrees", async () => {
  const tab = offlineWith("Rex");
  tab.server.answers = [refusal("Who lost?")];
  await tab.reconnect();
  tab.agrees = false;
  tab.tap("Discard");
  same(tab.held(), ["refused: Rex won"]);
  tab.agrees = true;
  tab.tap("Discard");
  same(tab.held(), []);
});

// Taking back

test("an undone result that was never sent is not sent", async () => {
  const tab = offlineWith("Rex", "Ox");
  tab.tap("Undo");
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Rex"]);
  same(tab.held(), []);
});

test("Redo puts undone results back in their order", async () => {
  const tab = offlineWith("Rex", "Ox");
  for (const label of ["Undo", "Undo", "Redo", "Redo"]) tab.tap(label);
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Rex", "Ox"]);
});

for (const label of ["Undo", "Discard"]) {
  test(`${label} takes back a result that waited and may since have arrived`, async () => {
    const tab = new Tab().goOffline();
    const token = tab.save("Rex");
    tab.server.answers = [NO_ANSWER];
    await tab.reconnect();
    tab.tap(label);
    await tab.reconnect();
    same(tab.server.requests.map(({ url }) => url), [MATCH, TAKE_BACK]);
    same(tab.server.sent("taken_back"), [undefined, token]);
    same(tab.held(), []);
  });
}

test("a result undone while it is on its way is taken back", async () => {
  const tab = offlineWith("Rex");
  tab.server.answers = [{ ...SAVED, meanwhile: () => tab.tap("Undo") }];
  await tab.reconnect();
  same(tab.server.requests.map(({ url }) => url), [MATCH, TAKE_BACK]);
});

// Full, forbidden and damaged storage

function full() {
  const storage = new Storage();
  storage.fill();
  return storage;
}

for (const [state, storage] of Object.entries({ full: full(), forbidden: FORBIDDEN, missing: null })) {
  test(`with storage ${state}, a result is sent at once and stays in the form`, () => {
    const tab = new Tab({ local: storage, session: storage }).goOffline();
    tab.server.answers = [NO_ANSWER];
    tab.save("Rex");
    same(tab.server.sent("winner"), ["Rex"]);
    same(tab.form.entered, { winner: "Rex" });
  });

  test(`with only the tab's storage ${state}, a result waits and is saved once`, async () => {
    const tab = new Tab({ session: storage });
    tab.server.answers = [NO_ANSWER];
    tab.save("Rex");
    same(tab.held(), ["waiting: Rex won"]);
    await tab.reconnect();
    same([tab.held(), tab.server.sent("winner")], [[], ["Rex", "Rex"]]);
  });
}

test("a refusal that does not fit in storage is still shown, and is not sent again", async () => {
  const tab = offlineWith("Rex");
  tab.local.fill();
  tab.server.answers = Array(30).fill(refusal("Who lost?"));
  await tab.reconnect();
  same(tab.server.sent("winner"), ["Rex"]);
  same(tab.held(), ["refused: Rex won"]);
  same(tab.reopened().held(), ["waiting: Rex won"]);
});

test("Undo works when storage has filled up", async () => {
  const tab = offlineWith("Rex");
  tab.local.fill();
  tab.tap("Undo");
  await tab.reconnect();
  same([tab.server.requests, Object.keys(tab.local)], [[], []]);
});

const DAMAGED = ['{"token":"x","mark":', "", "null", "7", `{"mark":"${MARK}","state":"waiting"}`];
for (const damaged of DAMAGED) {
  test(`stored text that reads '${damaged}' is left alone and holds nothing up`, async () => {
    const local = new Storage({ "ringside-outbox:x": damaged });
    const session = new Storage({ [`${MARK}:own`]: damaged });
    const tab = new Tab({ local, session }).goOffline();
    tab.save("Rex");
    await tab.reconnect();
    same(tab.server.sent("winner"), ["Rex"]);
    same({ ...local }, { "ringside-outbox:x": damaged });
  });
}

// Two tabs

test("two tabs add to one queue, and each lists what the other saved", async () => {
  const one = offlineWith("Rex");
  const other = one.reopened().goOffline();
  other.save("Ox");
  one.window.tell({ type: "storage" });
  match(one.status(), /Rex won.*Ox won/);
  await one.reconnect();
  await other.reconnect();
  same(one.server.sent("winner"), ["Rex", "Ox"]);
});

test("two tabs that send at once use one token, and a late refusal does not bring it back", async () => {
  const one = new Tab().goOffline();
  const token = one.save("Rex");
  const other = one.reopened();
  one.server.answers = [{ ...refusal("Too late."), meanwhile: () => other.reconnect() }];
  await one.reconnect();
  same(one.server.sent("token"), [token, token]);
  same(one.held(), []);
});

test("a result is sent by the next tab if its own was closed before the answer", async () => {
  const closed = new Tab();
  closed.enter("Rex");
  closed.submit();
  await closed.reopened().reconnect();
  const token = closed.form.elements.token.value;
  same(closed.server.sent("token"), [token, token]);
  same(closed.held(), []);
});

test("Discard takes back a result that another tab has just saved", async () => {
  const one = new Tab().goOffline();
  const token = one.save("Rex");
  await one.reopened().reconnect();
  one.tap("Discard");
  await one.reconnect();
  same(one.server.sent("taken_back"), [undefined, token]);
});

// What release 0.2.0 stored

const upgraded = () =>
  new Tab({ local: new Storage(STORED_BY_0_2_0.local), session: new Storage(STORED_BY_0_2_0.session) });

test("an Undo and a result that 0.2.0 left waiting are listed, and sent as they were entered", async () => {
  const tab = upgraded();
  match(tab.status(), /Undo: Rex beat Ox for the World title.*Kid beat Ox winner’s purse: 9/);
  await tab.reconnect();
  same(tab.server.requests.map(({ url }) => url), ["/c/1/journal/29/undo/", MATCH]);
  const { token, winner, loser, winner_purse, follows } = tab.server.requests[1].fields;
  same(
    [token, winner, loser, winner_purse, follows],
    ["fY13dgBFP_EIBGfvkuPVzA", "3", "2", "9", "!D3lIkE-lVaKhZkPnfyPCyw"],
  );
  same(tab.held(), []);
  ok("ringside-night:6cac5b32a6625a06" in tab.local);
});

test("an entry is stored under the key and with the fields that 0.2.0 used", () => {
  const tab = new Tab().goOffline();
  Object.assign(tab.form.dataset, { adds: "match", reopen: "/c/1/table/?by_outcome" });
  const token = tab.save("Rex");
  const fieldsOf = (text) => Object.keys(JSON.parse(text));
  same(
    fieldsOf(tab.local[`ringside-outbox:${token}`]),
    fieldsOf(STORED_BY_0_2_0.local["ringside-outbox:fY13dgBFP_EIBGfvkuPVzA"]),
  );
});

function restoredIn(tab) {
  const winner = { name: "winner", type: "hidden", value: "", closest: () => null };
  tab.form.finds[":is(input, textarea):is([name])"] = winner;
  tab.form.dataset.keep = "result-1";
  tab.Ringside.halfEntered(tab.form).restore();
  return winner.value;
}

test("a form that 0.2.0 left half entered is filled in again", () => {
  same(restoredIn(upgraded()), "4");
});

test("a half-entered form that was damaged opens blank", () => {
  const session = new Storage({ [`${MARK}:result-1`]: '{"entered":[["winner"' });
  same(restoredIn(new Tab({ session })), "");
});

import { deepStrictEqual as same, match, notStrictEqual, ok } from "node:assert";
import {
  Document,
  DOMParser,
  Element,
  FORBIDDEN,
  MARK,
  runScripts,
  SCRIPTS,
  Storage,
  STORED_BY_0_2_0,
  windowWith,
} from "./browser.js";

// The modules find the page as they are imported, so it is put up first and serves every test.
const document = new Document();
const window = windowWith({ localStorage: new Storage() });
const byId = (id) => document.getElementById(id);
const NAMES = { players: [], wrestlers: [], territories: [], events: [], belts: [], stickers: [] };
byId("main").dataset = { mark: MARK, campaign: "Friday", address: "/c/1/night-sheet/", send: "/send/" };
byId("known").textContent = JSON.stringify({ ...NAMES, results_only: false });
byId("answer").finds = { h2: new Element(), ".scrolling": new Element() };
byId("unsent").append(new Element());
byId("keep").elements = [new Element(), new Element()];
Object.assign(globalThis, {
  window,
  document,
  matchMedia: () => ({ matches: false }),
  Ringside: runScripts(["web/page.js"], { window, document, DOMParser }),
});

const load = (name) => import(new URL(`score_sheets/night_sheet/${name}`, SCRIPTS));
const { asText, fromText, isEmpty } = await load("night.js");
const { allNights, dropNight, isAllStored } = await load("store.js");
const { forget } = await load("forgetting.js");
const sheet = await load("open_night.js");
const otherTab = await load("open_night.js?in-another-tab");
await load("sending.js");

const useStorage = (storage) =>
  Object.defineProperty(window, "localStorage", {
    get: () => windowWith({ localStorage: storage }).localStorage,
  });

/** Runs with a sheet just opened on this storage, which the test is given. */
function test(name, run, storage = new Storage()) {
  Deno.test(name, async () => {
    for (const { key } of allNights()) dropNight(key);
    useStorage(storage);
    sheet.openLatest();
    await run(storage);
  });
}

const write = (winner, tab = sheet) =>
  tab.change(({ rounds }) => Object.assign(rounds[0].at(-1), { winner, loser: "Doc" }));
const winnersOf = (night) => night.rounds.flat().flatMap(({ winner }) => winner ?? []);
const winners = (tab = sheet) => winnersOf(tab.night());
const storedWinners = (storage) => Object.values(storage).map((text) => winnersOf(JSON.parse(text).night));

/** Answers each request with the next of these, and returns a list that gains the fields of each. */
function serve(...answers) {
  const requests = [];
  globalThis.fetch = async (_, { body }) => {
    requests.push(Object.fromEntries(body));
    const answer = await answers.shift()();
    return answer instanceof Response ? answer : Response.json(answer);
  };
  return requests;
}

const previewed = () => ({ html: "The preview" });
const saved = () => ({ html: "Saved as session 1", saved: true });
const noAnswer = () => Promise.reject(new TypeError("Failed to fetch"));
const tapPreview = () => Promise.all(byId("preview").tell({ type: "click" }));
const tapSave = () => Promise.all(byId("answer").tell({ type: "click", target: byId("save") }));

// Storing

test("a blank sheet stores nothing, and each change is stored at once", (storage) => {
  same(storedWinners(storage), []);
  write("Rex");
  same(storedWinners(storage), [["Rex"]]);
  otherTab.openLatest();
  same(winners(otherTab), ["Rex"]);
});

test("starting another night keeps the first, and deleting one leaves the other", (storage) => {
  write("Rex");
  sheet.openNew();
  write("Ox");
  same(storedWinners(storage), [["Rex"], ["Ox"]]);
  sheet.close();
  same([storedWinners(storage), winners()], [[["Rex"]], ["Rex"]]);
});

test("a night comes back from its text, whatever a chat puts around it", () => {
  write('Zoë "🤼" {1} \\ Jr');
  const text = asText(sheet.night(), { campaign: "Friday" });
  const found = fromText(`Ana wrote:\n${text.replaceAll(" ", "\u00a0")}\nSent from my phone`);
  same([winnersOf(found.night), found.campaign], [['Zoë "🤼" {1} \\ Jr'], "Friday"]);
  same(found.night.night_sheet, sheet.night().night_sheet);
});

test("a text that was cut short anywhere is refused", () => {
  write("Rex");
  const text = asText(sheet.night(), { campaign: "Friday" });
  for (let cut = 1; cut < text.length; cut++) {
    same([fromText(text.slice(0, cut)), fromText(text.slice(cut))], [null, null]);
  }
});

test("signing out deletes an unsent night only once the person agrees", async (storage) => {
  write("Rex");
  globalThis.confirm = () => false;
  same([await forget(MARK), storedWinners(storage)], [false, [["Rex"]]]);
  globalThis.confirm = () => true;
  same([await forget("another"), storedWinners(storage)], [true, [["Rex"]]]);
  same([await forget(MARK), storedWinners(storage)], [true, []]);
});

// Sending

test("a night stays through its preview, and goes once it is saved", async (storage) => {
  write("Rex");
  const requests = serve(previewed, saved);
  await tapPreview();
  same(storedWinners(storage), [["Rex"]]);
  await tapSave();
  same(requests.map(({ save }) => save), [undefined, "yes"]);
  same(winnersOf(JSON.parse(requests[1].night)), ["Rex"]);
  same([storedWinners(storage), isEmpty(sheet.night())], [[], true]);
});

test("a night whose answer was lost is kept, and sent again under the same id", async (storage) => {
  write("Rex");
  const id = sheet.night().night_sheet;
  const requests = serve(previewed, noAnswer, saved);
  await tapPreview();
  await tapSave();
  same(storedWinners(storage), [["Rex"]]);
  match(byId("said").textContent, /did not answer\. The night is still here/);
  await tapSave();
  same(requests.map(({ night }) => JSON.parse(night).night_sheet), [id, id, id]);
  notStrictEqual(sheet.night().night_sheet, id);
});

test("a double tap on Save sends once", async () => {
  write("Rex");
  const requests = serve(previewed, saved, saved);
  await tapPreview();
  await Promise.all([tapSave(), tapSave()]);
  same(requests.map(({ save }) => save), [undefined, "yes"]);
});

test("a refused night keeps its input, and the cause is put on its row", async (storage) => {
  write("Rex");
  const row = sheet.night().rounds[0][0].id;
  serve(previewed, () => ({ refusal: "Whose is Rex?", row }));
  await tapPreview();
  await tapSave();
  same(storedWinners(storage), [["Rex"]]);
  match(byId("rounds").textContent, /Whose is Rex\?/);
});

for (const status of [403, 404, 409, 500, 503]) {
  test(`a night is kept after status ${status}`, async (storage) => {
    write("Rex");
    serve(previewed, () => new Response("", { status }));
    await tapPreview();
    await tapSave();
    same(storedWinners(storage), [["Rex"]]);
    match(byId("said").textContent, /The night is still here/);
  });
}

test("a night that changed after its preview is not saved", async () => {
  write("Rex");
  const requests = serve(previewed);
  await tapPreview();
  write("Ox");
  await tapSave();
  same(requests.length, 1);
  match(byId("answer-trouble").textContent, /has changed since this preview/);
});

// Two tabs

test("two tabs add to each other's work", (storage) => {
  write("Rex");
  otherTab.openLatest();
  write("Ox", otherTab);
  write("Kid");
  same(storedWinners(storage), [["Rex", "Ox", "Kid"]]);
  ok(otherTab.catchUp());
  same(winners(otherTab), ["Rex", "Ox", "Kid"]);
});

test("a tab learns that another has sent its night, and does not bring it back", (storage) => {
  write("Rex");
  otherTab.openLatest();
  otherTab.close();
  same([sheet.catchUp(), winners(), storedWinners(storage)], [false, [], []]);
});

test("a row that another tab adds while the night is being saved is kept", async (storage) => {
  write("Rex");
  otherTab.openLatest();
  serve(previewed, () => {
    write("Ox", otherTab);
    return saved();
  });
  await tapPreview();
  await tapSave();
  same(storedWinners(storage), [["Rex", "Ox"]]);
});

// Full, forbidden and damaged storage

test("a night that outgrows storage stays whole on the page, and is stored once there is room", (storage) => {
  write("Rex");
  storage.fill();
  write("Ox");
  write("Kid");
  same([isAllStored(), winners(), storedWinners(storage)], [false, ["Rex", "Ox", "Kid"], [["Rex"]]]);
  storage.fill(false);
  write("Sal");
  same([isAllStored(), storedWinners(storage)], [true, [["Rex", "Ox", "Kid", "Sal"]]]);
});

test("with storage forbidden, a night can still be written and sent", async () => {
  write("Rex");
  same(isAllStored(), false);
  const requests = serve(previewed, saved);
  await tapPreview();
  await tapSave();
  same([winnersOf(JSON.parse(requests[1].night)), isAllStored()], [["Rex"], true]);
}, FORBIDDEN);

const DAMAGED = [
  '{"key":"x","night":{"pla',
  "null",
  "7",
  `{"mark":"${MARK}","night":{}}`,
  `{"mark":"${MARK}","night":{"players":[],"rounds":[[null]]}}`,
];
for (const damaged of DAMAGED) {
  test(`stored text that reads '${damaged}' is left alone and hides no other night`, (storage) => {
    same(winners(), ["Rex"]);
    same(storage["ringside-night:x"], damaged);
  }, new Storage({ "ringside-night:x": damaged, ...STORED_BY_0_2_0.local }));
}

// What release 0.2.0 stored

test("a night that 0.2.0 stored opens, and is sent as it was written", async () => {
  const requests = serve(previewed);
  await tapPreview();
  const { night_sheet, date, players, rounds } = JSON.parse(requests[0].night);
  same([night_sheet, date], ["f1fa84c5d968f7a9", "2026-12-31"]);
  same(players.map(({ name }) => name), ["Ana", "Bo", undefined]);
  same(rounds[0][0], {
    id: "b8f9f54972cc9d63",
    kind: "match",
    winner: "Rex",
    winner_player: "Ana",
    loser: "Ox",
    loser_player: "Bo",
  });
}, new Storage(STORED_BY_0_2_0.local));

test("a night is stored under the key and with the fields that 0.2.0 used", (storage) => {
  write("Rex");
  const now = JSON.parse(storage[`ringside-night:${sheet.openKey()}`]);
  const then = JSON.parse(STORED_BY_0_2_0.local["ringside-night:6cac5b32a6625a06"]);
  same(Object.keys(now), Object.keys(then));
  same(Object.keys(now.night), Object.keys(then.night));
});

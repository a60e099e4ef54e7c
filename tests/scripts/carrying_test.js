import { deepStrictEqual as same, doesNotMatch } from "node:assert";
import { MARK, runScripts } from "./browser.js";
import { MATCH, Tab } from "./table_tab.js";

const { test } = Deno;
const { originOf, linkTo, unpack } = runScripts(["devices/carrying.js"], { Ringside: {} }).carrying;
const OLD = new URL("http://192.168.1.20:8000/c/1/table/");
const NEW = "http://10.0.0.7:8000";

const carried = (entries) => unpack(new URL(linkTo(NEW, entries)).hash, NEW);
const entry = (changes) => ({
  token: "t",
  mark: MARK,
  url: MATCH,
  body: "a=1",
  state: "waiting",
  ...changes,
});

test("the new address can be typed short, or be a whole invite", () => {
  for (const typed of [" 10.0.0.7 ", "10.0.0.7:8000", "HTTP://10.0.0.7:8000/join/abc/"]) {
    same(originOf(typed, OLD), NEW);
  }
  same(originOf("https://ringside.example/", OLD), "https://ringside.example");
  for (const typed of ["", "192.168.1.20:8000", "no such", "javascript:alert(1)"]) {
    same(originOf(typed, OLD), null);
  }
});

test("results are sent from the new address in order, with their tokens and its own cookie", async () => {
  const old = new Tab().goOffline();
  const tokens = ["Rex", "Óx 🤼 #1 100%"].map((winner) => old.save(winner));
  doesNotMatch(linkTo(NEW, old.outbox.ofEveryCampaign()), /%3Dold/);
  const tab = new Tab();
  tab.document.cookie = "ringside_csrf=new";
  for (const arrived of carried(old.outbox.ofEveryCampaign())) tab.outbox.keep(arrived);
  await tab.reconnect();
  same(tab.server.sent("token"), tokens);
  same(tab.server.sent("winner"), ["Rex", "Óx 🤼 #1 100%"]);
  same(tab.server.sent("csrfmiddlewaretoken"), ["new", "new"]);
});

test("one that was undone since an earlier trip is taken back", async () => {
  const old = new Tab().goOffline();
  const token = old.save("Rex");
  old.tap("Undo");
  const tab = new Tab();
  for (const arrived of carried(old.outbox.ofEveryCampaign())) tab.outbox.keep(arrived);
  await tab.reconnect();
  same(tab.server.sent("taken_back"), [token]);
});

test("what is not play waits to be reviewed, and nothing points at another site", () => {
  const [agreement, result] = carried([
    entry({ url: "/c/1/table/../devices/4/move/", once: true }),
    entry({ url: `http://elsewhere.example${MATCH}`, from: OLD.href, opposite: "/c/1/settings/delete/" }),
  ]);
  same([agreement.state, agreement.once], ["refused", undefined]);
  same([result.url, result.from, result.opposite], [MATCH, `${NEW}/c/1/table/`, undefined]);
});

test("a damaged link gives nothing", () => {
  const { hash } = new URL(linkTo(NEW, [entry()]));
  for (const damaged of [hash.slice(0, -9), "#%", "#7", "#[]", "#[null]"]) same(unpack(damaged, NEW), null);
  same(carried([entry({ url: "/sign-out/" })]), null);
});

import { deepStrictEqual as same } from "node:assert";
import { Document, runScripts } from "./browser.js";

const { test } = Deno;
const PICK = "/c/1/table/pick/";
const [ANA, BO] = [1, 2];
const { draftAfter } = runScripts(["table/draft.js"], {
  Ringside: { each() {} },
  document: new Document(),
});

const pick = (player, value, name = "") => ({
  url: PICK,
  body: String(new URLSearchParams({ player, pick: value, name })),
});
const after = (entries, picks = []) => draftAfter({ order: [ANA, BO, BO, ANA], picks }, entries, PICK);

test("the turn follows the draft's order, until every pick is made", () => {
  const picks = [pick(ANA, "7"), pick(BO, "$5"), pick(BO, "8"), pick(ANA, "9")];
  same([0, 1, 2, 3, 4].map((count) => after(picks.slice(0, count)).turn), [ANA, BO, BO, ANA, undefined]);
});

test("a pick out of turn costs nobody theirs", () => {
  same(after([pick(BO, "7")]).turn, ANA);
  same(after([pick(BO, "7"), pick(BO, "8"), pick(ANA, "9")]).turn, ANA);
});

test("a pick that arrived, though its answer was lost, counts once", () => {
  const { picks, turn } = after([pick(ANA, "7")], [{ player: ANA, value: "7", name: "Rex" }]);
  same([picks.length, turn], [1, BO]);
});

test("cards that are typed in are told apart by name", () => {
  const { picks } = after([pick(BO, "wrestler", " Zed "), pick(BO, "wrestler", "Yak")]);
  same(picks, [{ player: BO, name: "Zed" }, { player: BO, name: "Yak" }]);
});

test("an Undo that waits gives the turn back, and other entries change nothing", () => {
  const waiting = [{ url: "/c/1/journal/9/undo/", removes: "pick" }, { url: "/c/1/table/cash/" }];
  same(after(waiting, [{ player: ANA, value: "7" }]), { picks: [], hasEnded: false, turn: ANA });
});

test("starting round 1 ends the draft", () => {
  same(after([{ url: "/c/1/table/round/", adds: "round" }]), { picks: [], hasEnded: true, turn: undefined });
});

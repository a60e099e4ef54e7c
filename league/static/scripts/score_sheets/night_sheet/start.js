// Puts the offline notepad together.
import { BOX, byThumb } from "./boxes.js";
import { draw } from "./drawing.js";
import "./keeping.js";
import { isEmpty } from "./night.js";
import "./nights.js";
import { catchUp, change, night, openLatest } from "./open_night.js";
import { say } from "./pane.js";
import "./rows.js";
import "./sending.js";
import { isAllStored } from "./store.js";
import "./typing.js";

const byId = (id) => document.getElementById(id);

function followOtherTabs() {
  if (!catchUp()) say("That night was sent or deleted in another tab.");
}

document.addEventListener("night:draw", draw);
for (const name of ["night:changed", "night:opened"]) {
  document.addEventListener(name, () => (byId("not-kept").hidden = isAllStored()));
}
byId("date").addEventListener(
  "change",
  ({ target }) => change((current) => (current.date = target.value), { quietly: true }),
);
byId("keep").addEventListener(
  "change",
  ({ target }) => change((current) => (current.results_only = target.value === "winners")),
);
addEventListener("storage", followOtherTabs);
// A page that was put to sleep has missed those events.
addEventListener("pageshow", ({ persisted }) => persisted && followOtherTabs());
document.addEventListener("visibilitychange", () => document.hidden || followOtherTabs());
addEventListener("beforeunload", (event) => isAllStored() || event.preventDefault());

openLatest();
byId("not-started").hidden = true;
byId("sheet").hidden = false;
if (!byThumb() && isEmpty(night())) document.querySelector(BOX).focus();

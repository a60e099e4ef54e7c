// The nights on this device: starting another, going back to one, deleting one, and carrying one as text.
import { asText, fromText, isEmpty, playerNames, today } from "./night.js";
import { close, night, open, openKey, openNew, page } from "./open_night.js";
import { say, showPane } from "./pane.js";
import { allNights } from "./store.js";

const { element } = Ringside;
const pane = document.getElementById("text");
const help = document.getElementById("text-help");
const act = document.getElementById("text-act");
const area = pane.querySelector("textarea");

function dated({ date }) {
  const day = new Date(`${date}T12:00`);
  return isNaN(day)
    ? "no date"
    : day.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
}

function showText({ title, advice, text, label, onclick }) {
  pane.querySelector("h2").textContent = title;
  help.textContent = advice;
  area.value = text;
  Object.assign(act, { textContent: label, onclick });
  showPane(pane);
}

function copyOut(wanted, campaign) {
  const text = asText(wanted, { campaign });
  const copy = () => {
    area.value = text;
    area.select();
    area.setSelectionRange(0, text.length);
    // The clipboard API exists only behind HTTPS.
    const copied = document.execCommand("copy");
    const how = copied ? "Copied." : "Select all of this and copy it.";
    help.textContent =
      `${how} Keep it in a note or a chat. On any offline notepad, Paste a night brings it back.`;
  };
  area.inputMode = "none";
  showText({ title: "The night as text", advice: "", text, label: "Copy again", onclick: copy });
  copy();
}

function takeIn() {
  const found = fromText(area.value);
  if (!found) {
    help.textContent =
      "That is not the whole text of an offline notepad. Copy it again, from its first line to its last.";
    return;
  }
  const isSame = (kept) => asText(kept.night, {}) === asText(found.night, {});
  const same = allNights().find((kept) => kept.mark === page.mark && isSame(kept));
  if (same) open(same);
  else openNew(found.night);
  pane.close();
  scrollTo(0, 0);
  const stray = found.campaign !== page.campaign
    ? ` It was written for ${found.campaign}, and this is ${page.campaign}.`
    : "";
  say(`This is the night of ${dated(found.night)}.${stray}`, { kind: stray ? "warning" : "" });
}

function pasteIn() {
  area.inputMode = "text";
  showText({
    title: "Paste a night",
    advice: "Paste the text that Copy as text gave.",
    text: "",
    label: "Open it",
    onclick: takeIn,
  });
  area.focus();
}

function otherNight(kept) {
  const ours = kept.mark === page.mark;
  const onclick = () => {
    if (!ours) return copyOut(kept.night, kept.campaign);
    open(kept);
    scrollTo(0, 0);
  };
  const about = ours
    ? playerNames(kept.night).join(", ")
    : `For ${kept.campaign}. Send it from that campaign’s offline notepad, or tap to copy it.`;
  return element(
    "button",
    { type: "button", onclick },
    element("b", {}, `Not sent: ${dated(kept.night)}`),
    element("small", {}, about),
  );
}

let listed;
function drawNights() {
  const others = allNights().filter((kept) => kept.key !== openKey() && !isEmpty(kept.night));
  if (listed === JSON.stringify(others)) return;
  listed = JSON.stringify(others);
  document.getElementById("other-nights").replaceChildren(...others.map(otherNight));
}

/** So that tonight's matches are not added to last week's by mistake. */
function sayWhichNight() {
  const line = document.getElementById("unsent");
  line.hidden = isEmpty(night()) || night().date === today();
  line.firstElementChild.textContent = `This is the night of ${dated(night())}. It has not been sent yet.`;
}

function startAnother() {
  const first = night();
  openNew();
  scrollTo(0, 0);
  if (!isEmpty(first)) say(`The night of ${dated(first)} is kept at the foot of this page.`);
}

document.addEventListener("night:draw", drawNights);
for (const name of ["night:opened", "visibilitychange"]) document.addEventListener(name, sayWhichNight);
document.getElementById("date").addEventListener("change", () => {
  document.getElementById("unsent").hidden = true;
});
document.getElementById("copy").addEventListener("click", () => copyOut(night(), page.campaign));
document.getElementById("paste").addEventListener("click", pasteIn);
for (const button of document.querySelectorAll("[data-start-another]")) {
  button.addEventListener("click", startAnother);
}
document.getElementById("delete").addEventListener("click", () => {
  const question = `Delete the night of ${dated(night())} from this device? This cannot be undone.`;
  if (isEmpty(night()) || confirm(question)) close();
});

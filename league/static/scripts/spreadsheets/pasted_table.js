// A table copied from a page is on the clipboard as HTML too, which keeps its line breaks and merged cells.
"use strict";

Ringside.each("textarea[data-takes-html]", (box) => {
  // More would make the form too large to send.
  const LONGEST = 4_000_000;
  const { html, html_text: text } = box.form.elements;
  let pasted = "";

  box.addEventListener("paste", (event) => {
    const replacesAll = !(box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd)).trim();
    pasted = replacesAll ? event.clipboardData.getData("text/html") : "";
  });

  // Any later edit leaves the text to speak for itself.
  box.addEventListener("input", (event) => {
    html.value = event.inputType === "insertFromPaste" && pasted.length <= LONGEST ? pasted : "";
    text.value = html.value && box.value;
    pasted = "";
  });
});

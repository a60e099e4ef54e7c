// The server keeps nothing between previews, so the tab keeps the file and its answers for a reload.
"use strict";

{
  const KEY = "spreadsheet-preview";
  let isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";

  Ringside.each("#main", (main) => {
    const form = main.querySelector("form[data-outlives-reload]");
    const kept = isReload && !form && Ringside.session.read(KEY);
    isReload = false;
    if (kept) {
      const values = { ...kept.values, again: "yes" };
      htmx.ajax("POST", kept.address, { source: document.body, target: document.body, values });
      return;
    }
    Ringside.session.remove(KEY);
    if (!form) return;
    const hidden = [...form.querySelectorAll("[type=hidden]")];
    const values = Object.fromEntries(hidden.map(({ name, value }) => [name, value]));
    Ringside.session.write(KEY, { address: form.getAttribute("action"), values });
  });
}

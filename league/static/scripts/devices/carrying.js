// Takes what is waiting to Ringside's new address. A browser keeps each address's storage
// apart, so the entries travel in a link, after its "#". They keep their one-time tokens.
"use strict";

{
  const PAGE = "/waiting/";
  const IN_A_CAMPAIGN = /^\/c\/\d+\//;
  // Anyone can write such a link, so anything else is sent only once it has been seen in its form.
  const PLAY = /^\/c\/\d+\/(table|galaxy|journal)\//;
  const TEXTS = ["token", "mark", "body", "title", "input", "why", "adds", "removes", "flips"];
  const CHECK_IT = "This came from Ringside’s old address. Check it, and save it again.";

  function parsed(address, base) {
    try {
      return new URL(address, base);
    } catch {
      return null;
    }
  }

  /** From an address or a whole link, as it was typed. Null if it is neither, or is this one. */
  function originOf(typed, here) {
    const text = typed.trim();
    const isLink = /^https?:\/\//i.test(text);
    const url = parsed(isLink ? text : `${here.protocol}//${text}`);
    if (!url) return null;
    if (/^[\d.]+$/.test(text)) url.port = here.port;
    return url.origin === here.origin ? null : url.origin;
  }

  /** The link that opens these entries at that origin. */
  function linkTo(origin, entries) {
    const packed = entries.map((entry) => {
      const body = new URLSearchParams(entry.body);
      body.set("csrfmiddlewaretoken", "");
      return { ...entry, body: String(body) };
    });
    return `${origin}${PAGE}#${encodeURIComponent(JSON.stringify(packed))}`;
  }

  /** Only the path and query, and only if they match. */
  function pathOf(address, allowed) {
    const url = typeof address === "string" && parsed(address, "http://localhost");
    return url && allowed.test(url.pathname) ? url.pathname + url.search : undefined;
  }

  function arrival(sent, origin) {
    const entry = {
      url: pathOf(sent?.url, IN_A_CAMPAIGN),
      from: origin + (pathOf(sent?.from, IN_A_CAMPAIGN) ?? "/"),
      reopen: pathOf(sent?.reopen, IN_A_CAMPAIGN),
      opposite: pathOf(sent?.opposite, PLAY),
      at: Number(sent?.at) || 0,
    };
    for (const name of TEXTS) if (typeof sent?.[name] === "string") entry[name] = sent[name];
    if (!entry.url || !entry.token || !entry.mark || !entry.body) return null;
    if (sent.state === "withdrawn") return { ...entry, state: "withdrawn", final: true };
    if (!PLAY.test(entry.url)) return { ...entry, state: "refused", why: CHECK_IT };
    return { ...entry, state: sent.state === "refused" ? "refused" : "waiting", once: sent.once === true };
  }

  /** The entries in such a link's "#" part, as this origin is to hold them. Null if it is damaged. */
  function unpack(hash, origin) {
    try {
      const entries = JSON.parse(decodeURIComponent(hash.slice(1))).map((sent) => arrival(sent, origin));
      return entries.length && entries.every(Boolean) ? entries : null;
    } catch {
      return null;
    }
  }

  Ringside.carrying = { originOf, linkTo, unpack };
}

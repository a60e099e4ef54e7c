// A tab open at the table, with the outbox's scripts running, and a server for it to talk to.
import { Document, DOMParser, Element, MARK, pageWith, runScripts, Storage, windowWith } from "./browser.js";

const TABLE = "http://localhost/c/1/table/";
export const MATCH = "/c/1/table/match/";
export const TAKE_BACK = "/c/1/take-back/";
const LOADED = [
  "web/page.js",
  "web/requests.js",
  "web/half_entered.js",
  "devices/outbox_store.js",
  "devices/outbox.js",
  "devices/outbox_lines.js",
];

export const SAVED = { status: 200, redirected: true };
export const NO_ANSWER = { status: 0 };
export const refusal = (cause) => ({ status: 422, text: pageWith({ ".notice.error": cause }) });

/** Notes each request that arrives, and gives the `answers` in turn, and then SAVED. */
export class Server {
  requests = [];
  answers = [];

  hear(url, fields) {
    this.requests.push({ url, fields: Object.fromEntries(fields) });
    if (this.requests.length > 20) throw new Error("The outbox is sending without end.");
    return { text: pageWith(), ...(this.answers.shift() ?? SAVED) };
  }

  /** That field of each request so far. */
  sent(name) {
    return this.requests.map(({ fields }) => fields[name]);
  }
}

export class Form extends Element {
  /** What the person has entered. */
  entered = {};
  elements = { token: { value: crypto.randomUUID() } };
  finds = { "[name=token]": this.elements.token };

  append(input) {
    this.elements[input.name] = input;
  }

  reset() {
    this.entered = {};
    delete this.dataset.touched;
    if (this.elements.reopens) this.elements.reopens.value = "";
  }

  fields() {
    const { token, reopens } = this.elements;
    const fields = new URLSearchParams({ csrfmiddlewaretoken: "old", token: token.value, ...this.entered });
    if (reopens) fields.set("reopens", reopens.value);
    return fields;
  }
}

export class Tab {
  document = new Document();
  form = new Form();
  agrees = true;

  constructor({ server = new Server(), local = new Storage(), session = new Storage(), mark = MARK } = {}) {
    Object.assign(this, { server, local, session });
    for (const id of ["notices", "status", "waiting-line"]) this.document.getElementById(id);
    this.document.getElementById("main").dataset = { mark, revision: "1", takeBack: TAKE_BACK };
    this.document.finds[".tabs a"] = { click() {} };
    this.document.forms.push(this.form);
    this.form.setAttribute("action", MATCH);
    this.window = windowWith({ localStorage: local, sessionStorage: session });
    this.Ringside = runScripts(LOADED, {
      window: this.window,
      document: this.document,
      addEventListener: (type, listener) => this.window.addEventListener(type, listener),
      confirm: () => this.agrees,
      fetch: (url, { body }) => this.#fetch(url, body),
      location: { href: TABLE },
      history: { replaceState() {} },
      htmx: { swap() {} },
      scrollTo() {},
      setTimeout() {},
      navigator: {},
      DOMParser,
      HTMLFormElement: Form,
    });
    Object.assign(this.Ringside, { trouble: null, poll() {}, isBusy: () => false });
    this.outbox = this.Ringside.outbox;
    this.document.tell({ type: "DOMContentLoaded" });
  }

  async #fetch(url, body) {
    const { status, redirected, text, signedOut, meanwhile } = this.server.hear(url, body);
    await meanwhile?.();
    if (!status) throw new TypeError("Failed to fetch");
    const headers = new Headers(signedOut ? { "Ringside-Signed-Out": "yes" } : {});
    return { status, redirected, headers, url: TABLE, text: () => text };
  }

  goOffline() {
    this.Ringside.trouble = "offline";
    return this;
  }

  /** Sends what waits, as the page does whenever the server answers its poll. */
  async reconnect() {
    this.Ringside.trouble = null;
    try {
      await this.Ringside.sendWaiting();
    } catch (error) {
      if (!(error instanceof this.Ringside.NoAnswer)) throw error;
    }
  }

  enter(winner) {
    this.form.entered = { winner };
    Object.assign(this.form.dataset, { summary: `${winner} won`, touched: "" });
  }

  /** Submits the form as htmx does. Returns a function that brings the answer, if a request went out. */
  submit() {
    const request = { elt: this.form, verb: "post", headers: {}, formData: this.form.fields() };
    this.document.tell({ type: "htmx:configRequest", detail: request });
    const xhr = new Element({ getResponseHeader: () => null });
    const detail = { xhr, requestConfig: request, pathInfo: { finalRequestPath: MATCH } };
    const event = new CustomEvent("htmx:beforeRequest", { detail, cancelable: true });
    if (!this.document.dispatchEvent(event)) return null;
    const { status, text } = this.server.hear(MATCH, request.formData);
    return () => Object.assign(xhr, { status, responseText: text }).tell({ type: "loadend" });
  }

  /** Enters a result and taps Save. Returns the token that it went with. */
  save(winner) {
    const token = this.form.elements.token.value;
    this.enter(winner);
    this.submit()?.();
    return token;
  }

  /** Taps the last button with this label on the outbox's lines. */
  tap(label) {
    const places = ["status", "waiting-line"].map((id) => this.document.getElementById(id));
    const shown = places.flatMap((place) => place.everything());
    return shown.findLast((one) => one.onclick && one.textContent === label).onclick();
  }

  status() {
    return this.document.getElementById("status").textContent;
  }

  /** The state and title of each entry, oldest first. */
  held() {
    return this.outbox.entries().map(({ state, title }) => `${state}: ${title}`);
  }

  /** The same phone after a reload, or in another tab. */
  reopened(options = {}) {
    return new Tab({ server: this.server, local: this.local, ...options });
  }
}

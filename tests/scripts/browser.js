// Stand-ins for the few parts of a browser that the outbox and the offline notepad use.
// They know no CSS: a test says what a selector finds. tests/browser has the real thing.

export const SCRIPTS = new URL("../../league/static/scripts/", import.meta.url);

/** What Chromium held after release 0.2.0 was used offline, as { local, session }. */
export const STORED_BY_0_2_0 = JSON.parse(
  Deno.readTextFileSync(new URL("stored_by_0.2.0.json", import.meta.url)),
);
export const MARK = "e31cf2d5b4b9fde9";

/** Like the real one, it has its items as its only keys. */
export class Storage {
  #isFull = false;

  constructor(items = {}) {
    Object.assign(this, items);
  }

  /** From now on no item can be added or grow. */
  fill(isFull = true) {
    this.#isFull = isFull;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, text) {
    const grows = text.length > (this.getItem(key)?.length ?? -1);
    if (this.#isFull && grows) throw new DOMException("Full", "QuotaExceededError");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

/** In place of a Storage: the browser throws at any mention of it. */
export const FORBIDDEN = Symbol("forbidden");

export class Element {
  dataset = {};
  children = [];
  isConnected = true;
  classList = { toggle() {} };
  /** By selector, what is found inside. */
  finds = {};
  #attributes = new Map();
  #listeners = [];

  constructor(properties = {}) {
    Object.assign(this, properties);
  }

  get textContent() {
    return this.children.map((child) => child.textContent ?? child).join(" ");
  }

  set textContent(text) {
    this.children = [text];
  }

  get firstChild() {
    return this.children[0];
  }

  get firstElementChild() {
    return this.children[0];
  }

  /** Itself and every element inside it. */
  everything() {
    return [this, ...this.children.flatMap((child) => child.everything?.() ?? [])];
  }

  insertBefore(child, next) {
    child.remove?.();
    const at = next ? this.children.indexOf(next) : this.children.length;
    this.children.splice(at, 0, child);
    if (child instanceof Element) child.parentNode = this;
  }

  append(...children) {
    for (const child of children) this.insertBefore(child, null);
  }

  prepend(...children) {
    for (const child of children.toReversed()) this.insertBefore(child, this.children[0]);
  }

  replaceChildren(...children) {
    for (const child of [...this.children]) child.remove?.();
    this.children = [];
    this.append(...children);
  }

  remove() {
    if (this.parentNode) this.parentNode.children = this.parentNode.children.filter((one) => one !== this);
    this.parentNode = null;
  }

  querySelectorAll(selectors) {
    return selectors.split(/, (?![^(]*\))/).flatMap((selector) => this.finds[selector] ?? []);
  }

  querySelector(selectors) {
    return this.querySelectorAll(selectors)[0] ?? null;
  }

  getAttribute(name) {
    return this.#attributes.get(name) ?? null;
  }

  hasAttribute(name) {
    return this.#attributes.has(name);
  }

  setAttribute(name, value) {
    this.#attributes.set(name, String(value));
  }

  removeAttribute(name) {
    this.#attributes.delete(name);
    delete this.dataset[name.replace("data-", "")];
  }

  addEventListener(type, listener) {
    this.#listeners.push({ type, listener });
  }

  /** Calls the listeners and returns their answers, so that a test can await them and sees what they throw. */
  tell(event) {
    const listening = this.#listeners.filter(({ type }) => type === event.type);
    return listening.map(({ listener }) => listener(event));
  }

  dispatchEvent(event) {
    this.tell(event);
    return !event.defaultPrevented;
  }

  closest = () => null;
  matches = () => false;
  toggleAttribute() {}
  scrollIntoView() {}
  focus() {}
  showModal() {}
  close() {}
}

export class Document extends Element {
  cookie = "";
  forms = [];
  body = new Element();
  currentScript = { src: "" };

  /** Every id is there. */
  getElementById(id) {
    return this.finds[`#${id}`] ??= new Element({ id });
  }

  getElementsByName(name) {
    return this.forms.flatMap((form) => form.elements[name] ?? []);
  }

  createElement() {
    return new Element();
  }
}

/** A page from the server, given as the text that each selector finds on it. */
export const pageWith = (texts = {}) => JSON.stringify(texts);

export class DOMParser {
  parseFromString(text) {
    const page = new Element();
    for (const [selector, textContent] of Object.entries(JSON.parse(text || "{}"))) {
      page.finds[selector] = new Element({ textContent });
    }
    return page;
  }
}

export function windowWith(storages) {
  const window = new Element();
  for (const [name, storage] of Object.entries(storages)) {
    const get = () => {
      if (storage === FORBIDDEN) throw new DOMException("Forbidden", "SecurityError");
      return storage;
    };
    Object.defineProperty(window, name, { get, configurable: true });
  }
  return window;
}

/** Runs these scripts as a page would, with these globals, and returns its `Ringside`. */
export function runScripts(names, globals) {
  const sources = names.map((name) => Deno.readTextFileSync(new URL(name, SCRIPTS)));
  const run = new Function(...Object.keys(globals), `${sources.join("\n")}\nreturn Ringside;`);
  return run(...Object.values(globals));
}

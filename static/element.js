/**
 * Defines <adaboost-playground>, a frame that sizes itself and that the host page can drive.
 * A classic script with no imports, so that any site can load it from any other.
 */
(() => {
  if (customElements.get("adaboost-playground")) return;

  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  const NOT_FIELDS = /^(id|class|style|title|hidden|slot|src|link|height|(data|aria)-.*)$/;
  const METHODS = ["getState", "goTo", "open", "pause", "play", "set", "setPoints", "step"];
  /** How long a frame has to show a sign of life: from the first call, and from when its page has come. */
  const FETCH_MS = 60_000;
  const START_MS = 10_000;
  /** @param {string} attribute */
  const fieldOf = (attribute) => attribute.replaceAll("-", "_");

  /** @typedef {"silent" | "loading" | "ready" | "failed"} Status */

  class Playground extends HTMLElement {
    #frame = document.createElement("iframe");
    #observer = new MutationObserver((changes) =>
      this.#follow(changes.map((each) => each.attributeName ?? "")),
    );
    /** Calls not yet answered, by id. @type {Map<number, {message: object, settle: (reply: any) => void}>} */
    #calls = new Map();
    #count = 0;
    /** "loading" once the frame has shown that it is ours. @type {Status} */
    #status = "silent";
    #timer = 0;
    #wantedHeight = 480;

    connectedCallback() {
      this.#frame.loading = this.#calls.size ? "eager" : "lazy";
      this.#frame.allow = "fullscreen; clipboard-write";
      this.#frame.style.cssText = "display:block;width:100%;max-width:none;max-height:none;margin:0;border:0";
      // A frame tells its host of no error: a missing page and a refused connection both "load".
      this.#frame.onload = () => this.#giveUpIn(START_MS);
      this.#load();
      this.#dress();
      addEventListener("message", this.#hear);
      this.#observer.observe(this, { attributes: true });
    }

    disconnectedCallback() {
      removeEventListener("message", this.#hear);
      this.#observer.disconnect();
      this.#frame.remove();
      this.#setStatus("silent");
      // An element that is only being moved is back by then, and takes its calls along.
      queueMicrotask(() => this.isConnected || this.#rejectAll("The figure was taken off the page."));
    }

    /** @param {Status} status */
    #setStatus(status) {
      this.#status = status;
      clearTimeout(this.#timer);
      this.#timer = 0;
    }

    /** @param {number} wait */
    #giveUpIn(wait) {
      if (this.#status === "loading" || this.#status === "ready") return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => {
        const message = this.isConnected
          ? `The figure did not load from ${this.#frame.src.split("#")[0]}.`
          : "The figure is not on the page.";
        this.#setStatus("failed");
        this.#rejectAll(message);
        this.#emit("problem", { message });
      }, wait);
    }

    /** @param {string} error */
    #rejectAll(error) {
      for (const { settle } of this.#calls.values()) settle({ error });
      this.#calls.clear();
    }

    /** The `link` attribute's fields, with the other attributes over them. */
    #link() {
      const fields = [...this.attributes]
        .filter(({ name }) => !NOT_FIELDS.test(name))
        .map(({ name, value }) => `${fieldOf(name)}=${encodeURIComponent(value)}`);
      const given = (this.getAttribute("link") ?? "").replace(/^[^?#=]*[?#]/, "").split("#");
      return [...given, ...fields].filter(Boolean).join("&");
    }

    #load() {
      const src = this.getAttribute("src");
      const address = src ? new URL(src, document.baseURI) : new URL("embed.html", here);
      address.hash = this.#link();
      this.#setStatus("silent");
      if (this.#calls.size) this.#giveUpIn(FETCH_MS);
      this.#frame.remove();
      this.#frame.src = address.href;
      // Not in a shadow root, where reveal.js would not find it to say that its slide has started.
      this.append(this.#frame);
    }

    #dress() {
      const height = this.getAttribute("height") ?? String(this.#wantedHeight);
      this.#frame.style.height = /^[\d.]+$/.test(height) ? `${height}px` : height;
      this.#frame.title = this.title || "AdaBoost Playground";
    }

    /** @param {string[]} names The attributes that have changed. */
    #follow(names) {
      this.#dress();
      const fields = names.filter((name) => !NOT_FIELDS.test(name));
      // An attribute that is taken away uncovers the `link` attribute's field.
      const link = new Map(new URLSearchParams(this.#link()));
      const values = fields.map(fieldOf).map((field) => [field, link.get(field) ?? null]);
      /** @param {Error} error */
      const report = ({ message }) => this.#emit("problem", { message });
      if (names.includes("src")) this.#load();
      else if (names.some((name) => /^(link|dataset|points|labels)$/.test(name)))
        this.#call("open", [this.#link()]).catch(report);
      else if (fields.length) this.#call("setAttributes", [Object.fromEntries(values)]).catch(report);
    }

    /**
     * @param {string} type
     * @param {object} detail
     */
    #emit(type, detail) {
      this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
    }

    /** The frame has no origin to name when it is a file or the host is sandboxed. @param {object} message */
    #post(message) {
      this.#frame.contentWindow?.postMessage(message, "*");
    }

    /**
     * @param {string} method
     * @param {unknown[]} args
     * @returns {Promise<object>}
     */
    #call(method, args) {
      return new Promise((resolve, reject) => {
        const id = ++this.#count;
        const message = { subject: "adaboost.call", id, method, args };
        this.#calls.set(id, {
          message,
          settle: ({ state, error }) => (error ? reject(new Error(error)) : resolve(state)),
        });
        this.#frame.loading = "eager";
        if (this.#status === "ready") this.#post(message);
        else if (this.#status === "failed" && this.isConnected) this.#load();
        else if (!this.#timer) this.#giveUpIn(FETCH_MS);
      });
    }

    /** @param {MessageEvent} event */
    #hear = ({ source, data }) => {
      if (!source || source !== this.#frame.contentWindow) return;
      if (this.#status !== "ready" && data?.subject?.startsWith("adaboost.")) this.#setStatus("loading");
      if (data?.subject === "adaboost.height") {
        this.#wantedHeight = data.height;
        this.#dress();
      } else if (data?.subject === "adaboost.ready") {
        this.#setStatus("ready");
        if (data.error) this.#emit("problem", { message: data.error });
        const early = [...this.#calls.values()];
        this.#call("getState", []).then(
          (state) => this.#emit("ready", state),
          () => {},
        );
        for (const { message } of early) this.#post(message);
      } else if (data?.subject === "adaboost.reply") {
        this.#calls.get(data.id)?.settle(data);
        this.#calls.delete(data.id);
      } else if (data?.subject === "adaboost.event") this.#emit(data.type, data.state);
    };

    static {
      for (const method of METHODS) {
        Object.assign(Playground.prototype, {
          /** @this {Playground} @param {unknown[]} args */
          [method](...args) {
            return this.#call(method, args);
          },
        });
      }
    }
  }

  // With no specificity, so that any rule of the host's wins.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":where(adaboost-playground:not([hidden])) { display: block }");
  document.adoptedStyleSheets.push(sheet);
  customElements.define("adaboost-playground", Playground);
})();

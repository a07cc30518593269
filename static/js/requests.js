// What every htmx request shares: it happens once, and a refusal is shown beside its control.
(() => {
  const NO_ANSWER = "No answer from the server, so nothing is confirmed. Try again: it cannot happen twice.";
  const DOUBLE_TAP_MS = 350;
  const READING_MS = 4000;
  const RETRYING_MS = 30000;

  // A request's key is kept until the server answers, so that trying again repeats it exactly.
  const unanswered = new Map();
  // The keys of tries that may have been recorded. A later try's failure says nothing about those.
  const inDoubt = new Set();
  // The signatures of tries that failed since the server was last heard from.
  const stranded = new Set();
  const underway = new Set();
  let lastTap = { time: -Infinity, x: 0, y: 0 };
  let isSecondTap = false;
  let heldLink = null;
  let shownAt = 0;

  // crypto.randomUUID is missing over plain HTTP.
  const newKey = () =>
    Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

  function showRefusal(control, text, kind = "refusal") {
    clearRefusal();
    const note = Object.assign(document.createElement("p"), { id: "refusal", className: kind, textContent: text });
    note.setAttribute("role", "alert");
    const foot = control.closest(".dialog")?.querySelector(".dialog-foot");
    if (foot) foot.prepend(note);
    else if (!control.isConnected) document.querySelector("main").prepend(note);
    else if (control.closest("li")) control.closest("li").after(Object.assign(document.createElement("li"), { id: "refusal-row" }));
    else (control.closest("[data-refusals], .row, .field, .pane-head, .status, .handout") ?? control).after(note);
    document.getElementById("refusal-row")?.append(note);
    note.scrollIntoView({ block: "nearest" });
    shownAt = Date.now();
  }

  function clearRefusal() {
    for (const id of ["refusal", "refusal-row"]) document.getElementById(id)?.remove();
  }

  // Once it has been read and the table has moved on, it may no longer be true.
  document.addEventListener("table:applied", () => {
    if (Date.now() - shownAt > READING_MS && !document.querySelector("dialog #refusal")) clearRefusal();
  });

  // Once the page has long shown what became of a try, the same tap is a new act and not a retry.
  function heardFromServer() {
    for (const signature of stranded) {
      const key = unanswered.get(signature);
      setTimeout(() => {
        if (unanswered.get(signature) !== key || stranded.has(signature) || underway.size) return;
        unanswered.delete(signature);
        if (document.getElementById("refusal")?.textContent === NO_ANSWER) clearRefusal();
      }, RETRYING_MS);
    }
    stranded.clear();
  }
  document.addEventListener("table:current", heardFromServer);

  document.addEventListener("click", (event) => {
    // iPhones do not count taps, so there a second tap is known by its time and place.
    const near = Math.hypot(event.clientX - lastTap.x, event.clientY - lastTap.y) < 20;
    const quick = event.pointerType === "touch" && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
    isSecondTap = event.detail > 1 || (near && quick);
    lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    setTimeout(() => (isSecondTap = false));

    // Leaving a field saves it. A link that is tapped at that moment waits for the save.
    const link = event.target.closest("a[href]");
    if (link && underway.size && link.closest("[data-saves-itself]")) {
      event.preventDefault();
      heldLink = link.href;
    }
  }, true);

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb } = event.detail;
    const repeatable = verb !== "post" || elt.closest("[data-repeatable]");
    if (!repeatable && (isSecondTap || underway.has(elt))) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.verb !== "post") return;
    detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )geoza_csrf=([^;]*)/)?.[1] ?? "";
    detail.signature = `${detail.path}?${new URLSearchParams(detail.formData)}`;
    if (!unanswered.has(detail.signature)) unanswered.set(detail.signature, newKey());
    detail.formData.set("key", unanswered.get(detail.signature));
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { elt, verb, signature } = requestConfig;
    const key = unanswered.get(signature);
    if (verb === "post") underway.add(elt);
    clearRefusal();
    let aborted = false;
    xhr.addEventListener("abort", () => (aborted = true));
    // On the request itself, because the answer may remove its control from the page.
    xhr.addEventListener("loadend", () => {
      underway.delete(elt);
      const didNothing = xhr.status === 429 || xhr.getResponseHeader("Geoza-Recorded") === "nothing";
      const answered = xhr.status > 0 && xhr.status < 500 && !didNothing;
      if (answered) unanswered.delete(signature);
      else if (key && !didNothing) inDoubt.add(key);
      if (key && !answered) stranded.add(signature);
      if (answered && xhr.status < 400) forgetOvertaken(requestConfig);
      if (answered && xhr.status < 400) succeeded(elt, xhr);
      else if (!aborted) failed(elt, xhr, didNothing && inDoubt.has(key));
    });
  });

  // A later change to the same thing has been made, so going back to the earlier one is a new act.
  function forgetOvertaken({ verb, path }) {
    for (const signature of unanswered.keys()) {
      if (verb === "post" && !underway.size && signature.startsWith(`${path}?`)) unanswered.delete(signature);
    }
    heardFromServer();
  }

  function succeeded(control, xhr) {
    const update = xhr.getResponseHeader("Geoza-Update");
    if (update) {
      control.closest("dialog")?.close();
      document.dispatchEvent(new CustomEvent("table:update", { detail: xhr.responseText }));
      if (update === "repeat") showRefusal(control, "The first try did arrive, and is in the log.", "callout good");
    }
    if (control.matches("[data-clears]")) control.reset();
    // A note that clashed was answered, but not saved.
    if (control.querySelector(".refusal")) heldLink = null;
    if (heldLink && !underway.size) location.assign(heldLink);
  }

  function failed(control, xhr, mayMislead) {
    heldLink = null;
    const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    showRefusal(control, isSentence && !mayMislead ? xhr.responseText : NO_ANSWER);
  }

  // Redrawing never takes away what someone has typed or opened, or a refusal that they are reading.
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeAttributeUpdated(name, node) {
      if (name === "open") return !node.matches("details");
      const isTyped = name === "value" && node.matches("input, textarea") && node.value !== node.defaultValue;
      return !isTyped;
    },
    beforeNodeRemoved: (node) => !node.id?.startsWith?.("refusal"),
  });
})();

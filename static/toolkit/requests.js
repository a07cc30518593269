// What every htmx request shares: it happens once, its failure is shown, and no link cuts a queue of them short.
(() => {
  // The control of each request, by its XMLHttpRequest.
  const underway = new Map();
  let heldExit = null;

  window.isBusy = () => underway.size > 0;

  // AbortSignal.timeout is missing before iOS 16.
  window.fetchWithin = (milliseconds, path, options) => {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), milliseconds);
    return fetch(path, { ...options, signal: patience.signal });
  };

  // Such a control sets a value, so making its request twice does no harm.
  const isRepeatable = (control) => control.closest("[data-repeatable]");
  const repeatedBy = (event) => (event?.type === "repeat" ? event.detail : null);

  document.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, path, triggeringEvent, issueRequest } = event.detail;
    if (verb !== "post" || isRepeatable(elt)) return;
    if ([...underway.values()].includes(elt)) return event.preventDefault();
    if (repeatedBy(triggeringEvent)) {
      // Any question was answered the first time.
      event.preventDefault();
      issueRequest(true);
    } else if (tries.isJustTold(elt, path)) event.preventDefault();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const { elt, verb, path, formData, triggeringEvent } = detail;
    if (verb !== "post") return;
    detail.headers["X-CSRFToken"] = document.cookie.match(/(?:^|; )geoza_csrf=([^;]*)/)?.[1] ?? "";
    detail.attempt = repeatedBy(triggeringEvent);
    if (detail.attempt) {
      detail.errors.length = 0;
      for (const name of [...formData.keys()]) formData.delete(name);
      for (const [name, value] of detail.attempt.live?.values ?? detail.attempt.words) formData.append(name, value);
    } else if (!isRepeatable(elt)) detail.attempt = tries.begin(elt, path, formData);
    formData.set("key", detail.attempt?.key ?? tries.newKey());
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { elt, attempt, formData, triggeringEvent } = requestConfig;
    underway.set(xhr, elt);
    if (!attempt?.hasArrived) notices.clear();
    if (attempt) tries.sent(Object.assign(attempt, { isLeft: false }));
    if (formData.has("key") && !repeatedBy(triggeringEvent)) {
      const detail = { control: elt, key: formData.get("key"), isMixed: attempt?.isMixed };
      document.dispatchEvent(new CustomEvent("request:sent", { detail }));
    }
    let aborted = false;
    xhr.addEventListener("abort", () => (aborted = true));
    // On the request itself, because the answer may remove its control from the page.
    xhr.addEventListener("loadend", () => {
      // A control whose answer leads elsewhere takes no more taps while that page loads.
      if (!xhr.getResponseHeader("HX-Redirect")) underway.delete(xhr);
      if (xhr.status > 0 && xhr.status < 400) succeeded(requestConfig, xhr);
      else if (!aborted) failed(requestConfig, xhr);
      if (!isBusy()) release();
    });
  });
  addEventListener("pageshow", ({ persisted }) => persisted && underway.clear());

  // It may have been an earlier try that was done, with other words.
  const leftWordsUnsaved = (attempt, xhr) => attempt?.isMixed && xhr.getResponseHeader("Geoza-Repeat");
  document.addEventListener("htmx:beforeOnLoad", (event) => {
    if (leftWordsUnsaved(event.detail.requestConfig?.attempt, event.detail.xhr)) event.preventDefault();
  });

  function succeeded({ elt: control, attempt, formData }, xhr) {
    const update = xhr.getResponseHeader("Geoza-Update");
    if (leftWordsUnsaved(attempt, xhr) && !update) {
      underway.delete(xhr);
      heldExit = null;
      tries.forget(attempt);
      return notices.show(control, "An earlier try did arrive, perhaps without your latest changes. They are still here.");
    }
    const isDrawnHere = !update && !xhr.getResponseHeader("HX-Redirect");
    // After a clash the request was answered, but nothing was saved. Without its form, that cannot be told.
    const clashed = isDrawnHere && (control === document.body || control.querySelector(".refusal:not(.notice)"));
    const isSaved = !clashed && !leftWordsUnsaved(attempt, xhr);
    if (attempt) tries.forget(attempt);
    if (clashed) heldExit = null;
    const box = control.matches("[data-clears]") ? control : control.closest("details[data-clears]");
    if (isSaved && box && holdsOnly(box, formData)) empty(box);
    if (isSaved && formData.has("key")) {
      document.dispatchEvent(new CustomEvent("request:saved", { detail: { control, key: formData.get("key") } }));
    }
    if (update) {
      if (isSaved) control.closest("dialog")?.close();
      document.dispatchEvent(new CustomEvent("table:update", { detail: xhr.responseText }));
      if (xhr.getResponseHeader("Geoza-Repeat")) tries.sayArrived(attempt);
    } else if (attempt && isDrawnHere && control === document.body) {
      // It was repeated after a reload, so its answer has no place on this page.
      location.reload();
    }
  }

  const empty = (box) => (box.matches("form") ? box.reset() : box.querySelectorAll("textarea").forEach((field) => (field.value = "")));

  // False if more was typed while it was being sent.
  const holdsOnly = (form, sent) =>
    [...form.querySelectorAll("input[name], textarea")].every((field) => !sent.has(field.name) || sent.getAll(field.name).includes(field.value));

  function failed({ elt: control, attempt }, xhr) {
    heldExit = null;
    const sentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : undefined;
    const didNothing = xhr.status === 429 || xhr.getResponseHeader("Geoza-Recorded") === "nothing";
    const isRefusal = xhr.status > 0 && xhr.status < 500 && !didNothing;
    if (attempt?.hasArrived) return;
    // That this request did nothing is no news of an earlier one.
    if (attempt && didNothing && attempt.followsDoubt) return tries.unanswered(attempt);
    if (attempt && !didNothing && !isRefusal) return tries.unanswered(attempt, sentence);
    if (attempt) tries.refused(attempt);
    notices.show(control === document.body ? null : control, sentence ?? tries.NO_ANSWER);
  }

  // Where taps queue and fields save themselves, a way out of the page waits for them all.
  document.addEventListener("click", (event) => {
    const exit = event.target.closest("a[href]:not([href^='#']), form[method='post'] button");
    if (!exit || event.ctrlKey || event.metaKey || !document.querySelector("[hx-sync$='queue all']")) return;
    const mayLeave = document.dispatchEvent(new Event("page:leaving", { cancelable: true }));
    if (mayLeave && !isBusy()) return;
    event.preventDefault();
    heldExit = mayLeave ? exit : null;
  });

  function release() {
    const exit = heldExit;
    heldExit = null;
    exit?.click();
  }

  // Redrawing never takes away what someone has typed, ticked or opened, or a notice that they are reading.
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeAttributeUpdated(name, node) {
      if (name === "open") return !node.matches("details");
      if (name === "checked") return !(node.matches("[data-saves-itself] details :not([hx-post])") && node.checked !== node.defaultChecked);
      const isTyped = name === "value" && node.matches("input, textarea") && node.value !== node.defaultValue;
      return !isTyped;
    },
    beforeNodeRemoved: (node) => !node.matches?.(".notice, #refusal-row"),
  });
})();

// Any form with room for more than a name keeps a draft in this browser, for its writer alone, until it is saved.
window.drafts = (() => {
  const SHORTEST_LONG_LINE = 300;
  // A webhook's address is as secret as a password.
  const FIELDS = ":is(textarea, select, input)[name]:not([readonly], [type='hidden'], [type='file'], [type='password'], [inputmode='url'])";
  // What the form was opened on. A draft brings its own back, so that the server still sees a clash.
  const OPENED_ON = "input[type='hidden']:is([name^='opened'], [name$='digest'])";

  // Nobody while signed out, or looking from another's seat.
  const { person } = document.body.dataset;
  const prefix = `draft ${person} `;
  // By the form, or the fold that stands in for one: its draft's name, the draft, and any notice that it came back.
  const boxes = new Map();
  // Each tab has a draft of its own, so that two new notes do not overwrite each other.
  const tab = (sessionStorage.tab ??= tries.newKey());
  let noticesMade = 0;

  const boxOf = (field) => field.form ?? field.closest("details");
  const posterOf = (field) => field.form ?? boxOf(field)?.querySelector("button[hx-post]");
  const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
  const nameOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
  const valueOf = (field) => (isTicked(field) ? field.checked : field.value);
  const set = (field, value) => (field[isTicked(field) ? "checked" : "value"] = value);
  const fieldsOf = (box) => [...box.querySelectorAll(FIELDS)];
  const openedOn = (box) => Object.fromEntries([...box.querySelectorAll(OPENED_ON)].map(({ name, value }) => [name, value]));
  const isSame = (one, other) => String(one).trim() === String(other).trim();
  const read = (name) => JSON.parse(localStorage.getItem(name));
  const stored = () => Object.keys(localStorage).filter((name) => name.startsWith(prefix));

  function savedValueOf(field) {
    if (field.matches("select")) return (field.querySelector("[selected]") ?? field.options[0])?.value;
    return isTicked(field) ? field.defaultChecked : field.defaultValue;
  }

  function write(state) {
    try {
      localStorage.setItem(state.name, JSON.stringify(state.draft));
    } catch {
      notices.show(state.poster, "This browser has no room to keep a draft. Save before you leave.");
    }
  }

  function drop(state) {
    localStorage.removeItem(state.name);
    state.notice?.remove();
    state.draft = state.notice = state.undo = null;
  }

  // Only what was changed is kept, so that the rest comes back as it is saved by then.
  function keep(box, earlier) {
    const state = boxes.get(box);
    const changes = fieldsOf(box)
      .map((field) => [nameOf(field), { was: earlier?.changes[nameOf(field)]?.was ?? savedValueOf(field), now: valueOf(field) }])
      .filter(([, { was, now }]) => !isSame(was, now));
    if (!changes.some(([, { now }]) => typeof now === "string")) return drop(state);
    state.draft = { changes: Object.fromEntries(changes), openedOn: openedOn(box) };
    write(state);
  }

  function restore(box, state) {
    const { changes, openedOn: base } = state.draft;
    const changed = fieldsOf(box).filter((field) => changes[nameOf(field)]);
    if (changed.every((field) => isSame(savedValueOf(field), changes[nameOf(field)].now))) {
      // A form that was refused is drawn again with what was typed.
      return box.querySelector(".refusal") || drop(state);
    }
    const marks = [...box.querySelectorAll(OPENED_ON)];
    const saved = [...fieldsOf(box).map((field) => [field, savedValueOf(field)]), ...marks.map((mark) => [mark, mark.value])];
    const text = `Your unsaved draft is back. ${newsSince(state.draft, changed)}`.trim();
    for (const mark of marks) mark.value = base[mark.name] ?? mark.value;
    for (const field of changed) {
      set(field, changes[nameOf(field)].now);
      field.closest("details")?.setAttribute("open", "");
    }
    state.restoredKey = state.draft.key;
    state.undo = () => {
      for (const [field, value] of saved) set(field, value);
      drop(state);
    };
    state.notice = notices.make(`draft-${++noticesMade}`, "callout", text, { Discard: state.undo });
    state.notice.setAttribute("role", "status");
    if (box.matches(".row")) box.after(state.notice);
    else (box.querySelector(".dialog-body, :scope > summary + *") ?? box).prepend(state.notice);
  }

  function newsSince(draft, changed) {
    const newer = changed.filter((field) => !isTicked(field) && !isSame(savedValueOf(field), draft.changes[nameOf(field)].was));
    if (!newer.length) return "";
    return `The saved text has changed since, to:\n${newer.map((field) => savedValueOf(field) || "(nothing)").join("\n")}`;
  }

  // That tab may have been closed. If not, it stores its draft again as it is left.
  function takeOver(state, name) {
    if (!name) return;
    state.draft = read(name);
    localStorage.removeItem(name);
    write(state);
  }

  function findBoxes() {
    for (const [box, { notice }] of boxes) {
      if (box.isConnected) continue;
      notice?.remove();
      boxes.delete(box);
    }
    for (const field of document.querySelectorAll("textarea, input[maxlength]")) {
      if (!field.matches(FIELDS) || (field.matches("input") && field.maxLength < SHORTEST_LONG_LINE)) continue;
      const [box, poster] = [boxOf(field), posterOf(field)];
      if (!poster?.matches("[hx-post], [method='post']")) continue;
      const form = `${prefix}${poster.getAttribute("hx-post") ?? location.pathname} ${box.getAttribute("id") ?? ""} `;
      const name = form + tab;
      if (boxes.get(box)?.name === name) continue;
      const state = { name, poster, draft: read(name) };
      boxes.set(box, state);
      if (!state.draft) takeOver(state, stored().find((other) => other.startsWith(form)));
      if (state.draft) restore(box, state);
    }
  }

  function markSent({ control, key, isMixed }) {
    const included = control.closest("[hx-include]")?.getAttribute("hx-include");
    for (const [box, state] of boxes) {
      if (!state.draft || !(state.poster === control || (included && box.matches(included)))) continue;
      Object.assign(state.draft, { key, isMixed });
      state.restoredKey = null;
      write(state);
    }
  }

  function dropSaved({ control, key }) {
    for (const [box, state] of boxes) {
      if (state.draft?.key === key) state.restoredKey === key ? state.undo() : drop(state);
      // More was typed while it was being saved. That is now a change to the new text.
      else if (state.draft && state.poster === control) keep(box);
    }
    for (const name of stored()) if (read(name).key === key) localStorage.removeItem(name);
  }

  if (person) {
    findBoxes();
    new MutationObserver(findBoxes).observe(document.body, { childList: true, subtree: true });
    document.addEventListener("input", ({ target }) => {
      const box = boxOf(target);
      if (!boxes.has(box)) return;
      const { draft } = boxes.get(box);
      // Back can show a plain form again. Under its used key, these new words would pass for a repeat.
      if (draft?.key) box.querySelector("[name='key']")?.setAttribute("value", tries.newKey());
      keep(box, draft);
    });
    document.addEventListener("visibilitychange", () => boxes.forEach((state) => state.draft && write(state)));
    document.addEventListener("request:sent", ({ detail }) => markSent(detail));
    document.addEventListener("request:saved", ({ detail }) => dropSaved(detail));
    document.addEventListener("submit", ({ target, defaultPrevented }) => {
      if (!defaultPrevented) markSent({ control: target, key: target.querySelector("[name='key']")?.value });
    });
    // A draft may have been saved by a page that did not live to see the answer, as a plain form never does.
    for (const { key, isMixed } of stored().map(read)) {
      if (key && !isMixed) tries.hasArrived(key).then((has) => has && dropSaved({ key }), () => {});
    }
  }

  return { posterOf };
})();

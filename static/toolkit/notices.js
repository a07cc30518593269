// One sentence at a time, beside the control that it is about: a refusal, or what became of a request.
window.notices = (() => {
  const READING_MS = 4000;

  let shown = null;

  // `buttons` holds what each one does, by its label.
  function make(id, className, text, buttons = {}) {
    const note = Object.assign(document.createElement("p"), { id, className: `notice ${className}` });
    note.append(Object.assign(document.createElement("span"), { textContent: text }));
    const row = Object.assign(document.createElement("span"), { className: "row" });
    for (const [textContent, onclick] of Object.entries(buttons)) {
      row.append(Object.assign(document.createElement("button"), { type: "button", textContent, onclick }));
    }
    if (row.firstChild) note.append(row);
    return note;
  }

  function show(control, text, { isGood = false, buttons, stays = false, onClear } = {}) {
    remove();
    const note = make("refusal", isGood ? "refusal callout good" : "refusal", text, buttons);
    note.setAttribute("role", "alert");
    const foot = control?.closest(".dialog")?.querySelector(".dialog-foot");
    if (!control?.isConnected || control.closest("dialog:not([open])")) document.querySelector("main").prepend(note);
    else if (foot) foot.prepend(note);
    else if (control.closest("li")) control.closest("li").after(Object.assign(document.createElement("li"), { id: "refusal-row" }));
    else (control.closest("[data-refusals], .row, .field, .pane-head, .status, .handout") ?? control).after(note);
    document.getElementById("refusal-row")?.append(note);
    note.scrollIntoView({ block: "nearest" });
    shown = { note, at: Date.now(), stays, onClear };
    return note;
  }

  function remove() {
    for (const id of ["refusal", "refusal-row"]) document.getElementById(id)?.remove();
  }

  function clear() {
    remove();
    shown?.onClear?.();
    shown = null;
  }

  const isUnread = (note) => note === shown?.note && Date.now() - shown.at < READING_MS;

  // Once it has been read and the table has moved on, it may no longer be true.
  document.addEventListener("table:applied", () => {
    if (shown?.note.closest(".table") && !shown.stays && !isUnread(shown.note)) clear();
  });

  return { make, show, clear, isUnread };
})();

// The buttons under a Markdown field, which write for those who do not know its marks.
(() => {
  const form = document.querySelector("[data-editor]");
  const text = form.elements.text;

  function write(words, start, end, caret = start + words.length) {
    text.focus();
    text.setRangeText(words, start, end);
    text.setSelectionRange(caret, caret);
    text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // With an empty line on each side, or a secret would take in the words after it.
  function writeParagraph(words, start, end) {
    const [before, after] = [text.value.slice(0, start), text.value.slice(end)];
    const opening = before ? "\n".repeat(2 - before.match(/\n{0,2}$/)[0].length) : "";
    const closing = after ? "\n".repeat(2 - after.match(/^\n{0,2}/)[0].length) : "";
    write(opening + words + closing, start, end, start + opening.length + words.length);
  }

  const writers = {
    link(start, end) {
      const chosen = text.value.slice(start, end).trim();
      write(chosen ? text.value.slice(start, end).replace(chosen, () => `[[${chosen}]]`) : "[[", start, end);
    },

    // What is selected becomes the secret. With nothing selected, an empty one follows the line.
    secret(start, end) {
      if (start === end) start = end = (text.value + "\n").indexOf("\n", start);
      const quoted = text.value.slice(start, end).trim().replace(/^/gm, "> ");
      writeParagraph(`> [!secret]\n${quoted}`, start, end);
    },
  };

  form.addEventListener("click", ({ target }) => writers[target.dataset.writes]?.(text.selectionStart, text.selectionEnd));

  form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!target.matches("[data-inserts]")) return;
    target.value = "";
    if (!detail.successful) return;
    // A picture that is added to a secret must stay inside it.
    const at = text.selectionEnd;
    const isQuoted = /^\s*>/.test(text.value.slice(text.value.lastIndexOf("\n", at - 1) + 1, at));
    if (isQuoted) write(` ${detail.xhr.responseText}`, at, at);
    else writeParagraph(detail.xhr.responseText, at, at);
  });

  // Enter goes on with a quotation, so that a secret's second paragraph is as hidden as its first.
  // Enter after two empty lines ends it.
  text.addEventListener("beforeinput", (event) => {
    const [start, end] = [text.selectionStart, text.selectionEnd];
    const before = text.value.slice(0, start);
    if (event.inputType !== "insertLineBreak" || !/(^|\n)>[^\n]*$/.test(before)) return;
    event.preventDefault();
    const emptyLines = before.match(/\n> ?\n> ?$/);
    if (emptyLines) write("\n\n", emptyLines.index, end);
    else write("\n> ", start, end);
  });

  // The answer to Save or Preview is brought into view.
  form.addEventListener("htmx:afterSwap", ({ target }) => target.scrollIntoView({ block: "nearest" }));
})();

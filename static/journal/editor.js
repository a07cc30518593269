// The buttons under a Markdown field, which write for those who do not know its marks.
(() => {
  const form = document.querySelector("[data-editor]");
  const text = form.elements.text;

  // Only execCommand leaves a step for Ctrl-Z to undo.
  function write(words, start, end, caret = start + words.length) {
    text.focus();
    text.setSelectionRange(start, end);
    document.execCommand("insertText", false, words);
    text.setSelectionRange(caret, caret);
  }

  // A secret runs to the next empty line, so nothing that is written inside one may add such a line.
  function isInSecret(at) {
    const lineStart = at && text.value.lastIndexOf("\n", at - 1) + 1;
    const paragraph = text.value.slice(0, at).split(/\n[ \t]*\n/).pop();
    return /\[ ?! ?(secret|spoiler|hidden|private|[gd]m)/i.test(paragraph) && !/^[ \t]*(\n|$)/.test(text.value.slice(lineStart));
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

    // What is selected becomes the secret. With nothing to hide, an empty one follows the line, or the secret that is there.
    secret(start, end) {
      const isWithinOne = isInSecret(start) || isInSecret(end);
      if (isWithinOne || start === end) start = end += text.value.slice(end).search(isWithinOne ? /\n[ \t]*\n|$/ : /\n|$/);
      const quoted = text.value.slice(start, end).trim().replace(/^/gm, "> ");
      writeParagraph(`> [!secret]\n${quoted}`, start, end);
    },
  };

  form.addEventListener("click", ({ target }) => writers[target.dataset.writes]?.(text.selectionStart, text.selectionEnd));

  form.addEventListener("htmx:afterRequest", ({ target, detail }) => {
    if (!target.matches("[data-inserts]")) return;
    target.value = "";
    if (!detail.successful) return;
    const at = text.selectionEnd;
    if (isInSecret(at)) write(` ${detail.xhr.responseText} `, at, at);
    else writeParagraph(detail.xhr.responseText, at, at);
  });

  // Lines that are typed or pasted into a secret stay in it. Enter after two empty lines at its end leaves it.
  text.addEventListener("beforeinput", (event) => {
    const [start, end] = [text.selectionStart, text.selectionEnd];
    const isEnter = event.inputType === "insertLineBreak";
    const added = isEnter ? "\n" : (event.data ?? "").replace(/\r\n?/g, "\n");
    if (!added.includes("\n") || !isInSecret(start)) return;
    event.preventDefault();
    const emptyLines = isEnter && /^(\n[ \t]*\n|\n?$)/.test(text.value.slice(end)) && text.value.slice(0, start).match(/\n> ?\n> ?$/);
    const quoted = added.replace(/\n/g, "\n> ");
    if (emptyLines) write("\n\n", emptyLines.index, end);
    else if (text.value[start - 1] === "\n") write(`> ${quoted}`.replace(/> $/, ""), start, end);
    else write(quoted, start, end);
  });

  // The answer to Save or Preview is brought into view.
  form.addEventListener("htmx:afterSwap", ({ target }) => target.scrollIntoView({ block: "nearest" }));
})();

// Small conveniences that any page may use: local times, the dialogs, the theme, copying, showing a password.
(() => {
  const dialog = document.getElementById("dialog");
  const formats = {
    time: new Intl.DateTimeFormat([], { timeStyle: "short" }),
    date: new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" }),
    day: new Intl.DateTimeFormat([], { weekday: "long", month: "long", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" }),
  };

  // For the dates that the server writes: on paper, and in the names of files.
  document.cookie = `geoza_zone=${formats.time.resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

  window.localiseTimes = (root) => {
    for (const time of root.querySelectorAll("time[data-style]")) {
      time.textContent = formats[time.dataset.style].format(new Date(time.dateTime));
    }
  };
  localiseTimes(document);

  document.addEventListener("htmx:afterSwap", ({ target }) => {
    localiseTimes(target);
    if (target === dialog && !dialog.open) dialog.showModal();
  });
  dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

  // An hx-confirm ends in its question, which also names the button: "It cannot be undone. Delete it?"
  document.addEventListener("htmx:confirm", (asked) => {
    if (!asked.detail.question || asked.defaultPrevented) return;
    asked.preventDefault();
    const [question, title, reason, yes] = ["", "-title", "-reason", "-yes"].map((part) => document.getElementById(`question${part}`));
    const sentences = asked.detail.question.split(". ");
    title.textContent = sentences.pop();
    reason.textContent = sentences.map((sentence) => `${sentence}.`).join(" ");
    yes.textContent = title.textContent.replace(/\?$/, "");
    question.onclick = ({ target }) => {
      if (target === question) question.close();
    };
    question.onclose = () => question.returnValue && asked.detail.issueRequest(true);
    question.returnValue = "";
    question.showModal();
  });

  const actions = {
    close: () => dialog.close(),

    toggleTheme() {
      const root = document.documentElement;
      const isDark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      root.dataset.theme = isDark ? "light" : "dark";
      document.cookie = `geoza_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
    },

    // The clipboard API is missing over plain HTTP.
    copy(button, id) {
      document.getElementById(id).select();
      if (document.execCommand("copy")) button.textContent = "Copied";
    },

    reveal(button, id) {
      const input = document.getElementById(id);
      const show = input.type === "password";
      input.type = show ? "text" : "password";
      button.textContent = show ? "Hide" : "Show";
    },

    // Words that are already in the box stay.
    fills(button, id) {
      const input = document.getElementById(id);
      if (!input.value.trim()) actions.sets(button, id);
      input.focus();
    },

    sets(button, id) {
      const input = document.getElementById(id);
      input.value = button.value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };

  document.addEventListener("click", ({ target }) => {
    if (target === dialog) return dialog.close();
    const button = target.closest("button");
    for (const [name, argument] of Object.entries(button?.dataset ?? {})) actions[name]?.(button, argument);
  });

  document.querySelector(".steps [aria-current]")?.scrollIntoView({ inline: "center", block: "nearest" });
})();

// The table page: placing cards, the offers on them, the phone's tabs and the dice keypad.
(() => {
  const MOST_CARDS = 120;

  const table = document.querySelector(".table");
  const log = document.getElementById("log");
  const pane = log.parentElement;
  const earlier = document.getElementById("earlier");
  const numberOf = (card) => Number(card.dataset.number);

  function place(card) {
    const shown = document.getElementById(card.id);
    if (shown) return morph(shown, card);
    let older = log.firstElementChild;
    while (older && numberOf(older) > numberOf(card)) older = older.nextElementSibling;
    log.insertBefore(card, older);
    htmx.process(card);
  }

  function showOffers() {
    const session = document.querySelector("[data-open-session]").dataset.openSession;
    for (const offers of log.querySelectorAll("[data-purse]")) {
      const held = Number(document.querySelector(`[data-holds="${offers.dataset.purse}"]`)?.dataset.amount ?? 0);
      for (const offer of offers.children) offer.hidden = Number(offer.dataset.cost) > held;
      offers.hidden = offers.dataset.session !== session || !offers.querySelector(":not([hidden])[data-cost]");
    }
  }

  document.addEventListener("table:applied", ({ detail: update }) => {
    if ("afresh" in update.dataset) {
      log.replaceChildren();
      earlier.hidden = update.dataset.more === "0";
    }
    // A changed card from further back than this page goes would leave a hole above it.
    const oldest = earlier.hidden || !log.lastElementChild ? 0 : numberOf(log.lastElementChild);
    for (const card of update.querySelectorAll(":scope > article")) {
      if (numberOf(card) < oldest) continue;
      card.classList.toggle("fresh", !document.getElementById(card.id));
      place(card);
    }
    while (log.childElementCount > MOST_CARDS && pane.scrollTop === 0) {
      log.lastElementChild.remove();
      earlier.hidden = false;
    }
    showOffers();
  });

  // Whatever is posted from the table carries the chosen secrecy. Only rolls and notes heed it.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const secrecy = document.getElementById("secrecy")?.value;
    if (secrecy && detail.verb === "post") detail.formData.set("secrecy", secrecy);
  });

  // One's own new card comes into view. A spend on an older one leaves the log where it is.
  document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig } }) => {
    if (requestConfig.verb === "post" && !log.contains(requestConfig.elt)) pane.scrollTop = 0;
  });

  earlier.addEventListener("click", async () => {
    const response = await fetch(`${earlier.dataset.path}?before=${numberOf(log.lastElementChild)}`);
    if (!response.ok || response.redirected) return;
    const page = parseUpdate(await response.text());
    for (const card of [...page.children]) place(card);
    earlier.hidden = page.dataset.more === "0";
    showOffers();
  });

  document.addEventListener("click", ({ target }) => {
    const { show, face } = target.closest("button")?.dataset ?? {};
    if (show) {
      table.dataset.tab = show;
      for (const tab of table.querySelectorAll("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === show);
    }
    if (face !== undefined) {
      const input = document.getElementById("faces");
      const faces = input.value.split(/\s+/).filter(Boolean);
      input.value = (face ? [...faces, face] : faces.slice(0, -1)).join(" ");
    }
  });

  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(".keypad") && !target.open) target.querySelector("input").value = "";
  }, true);

  showOffers();
})();

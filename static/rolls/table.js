// The table page: placing cards, the offers on them, the phone's tabs and the dice keypad.
(() => {
  const MOST_CARDS = 40;
  // A phone that has slowed its timers in the background beats once a minute.
  const HERE_MS = 75000;

  const lastHeard = new Map();
  const table = document.querySelector(".table");
  const log = document.getElementById("log");
  const pane = log.parentElement;
  const earlier = document.getElementById("earlier");
  const numberOf = (card) => Number(card.dataset.number);

  function place(card) {
    const shown = document.getElementById(card.id);
    if (shown) {
      const asksAnew = card.querySelector("form") && !shown.querySelector("form");
      morph(shown, card);
      if (asksAnew) shown.querySelector("form").scrollIntoView({ block: "nearest" });
      return;
    }
    let older = log.firstElementChild;
    while (older && numberOf(older) > numberOf(card)) older = older.nextElementSibling;
    log.insertBefore(card, older);
    htmx.process(card);
  }

  function showOffers() {
    const session = document.querySelector("[data-open-session]").dataset.openSession;
    for (const offers of log.querySelectorAll("[data-purse]")) {
      const held = Number(document.querySelector(`[data-holds="${offers.dataset.purse}"]`)?.dataset.amount ?? 0);
      for (const offer of offers.children) offer.toggleAttribute("hidden", Number(offer.dataset.cost) > held);
      const offersNothing = !offers.querySelector(":not([hidden])[data-cost]");
      offers.toggleAttribute("hidden", offers.dataset.session !== session || offersNothing);
    }
  }

  document.addEventListener("table:applied", ({ detail: update }) => {
    // Read first: once a card is in, asking would lay the page out a second time.
    const isAtTop = pane.scrollTop === 0;
    if ("afresh" in update.dataset) {
      log.replaceChildren();
      earlier.hidden = update.dataset.more === "0";
    }
    // A changed card from further back than this page goes would leave a hole above it.
    const oldest = earlier.hidden || !log.lastElementChild ? 0 : numberOf(log.lastElementChild);
    for (const card of update.querySelectorAll(":scope > article")) {
      if (numberOf(card) < oldest) continue;
      // One that was sent ahead may still be arriving.
      card.classList.toggle("fresh", document.getElementById(card.id)?.classList.contains("fresh") ?? true);
      place(card);
    }
    while (isAtTop && log.childElementCount > MOST_CARDS) {
      log.lastElementChild.remove();
      earlier.hidden = false;
    }
    showOffers();
    showWhoIsHere();
  });

  function showWhoIsHere() {
    for (const mark of table.querySelectorAll("[data-seat]")) {
      mark.hidden = !(Date.now() - lastHeard.get(mark.dataset.seat) < HERE_MS);
    }
  }

  document.addEventListener("table:presence", ({ detail: { presence, here } }) => {
    if (here === "1") lastHeard.set(presence, Date.now());
    else lastHeard.delete(presence);
    showWhoIsHere();
  });
  setInterval(showWhoIsHere, HERE_MS / 5);

  // Whose sheet is out, and what is being compared, live in the address, so that a catch-up or a reload keeps them.
  function setParameter(name, value) {
    const address = new URL(location);
    address.searchParams.set(name, value);
    history.replaceState(null, "", address);
    document.dispatchEvent(new Event("table:redraw"));
  }

  function showTab(name) {
    table.dataset.tab = name;
    for (const tab of table.querySelectorAll("[data-show]")) tab.setAttribute("aria-pressed", tab.dataset.show === name);
  }

  table.addEventListener("input", ({ target }) => "parameter" in target.dataset && setParameter(target.name, target.value));

  table.addEventListener("click", (event) => {
    const persona = event.target.closest("a[data-persona]")?.dataset.persona;
    if (!persona) return;
    event.preventDefault();
    setParameter("persona", persona);
    if (!table.querySelector(".sheet-pane").offsetParent) showTab("sheet");
  });

  // A page of the journal opens over the table.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.page-link");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    htmx.ajax("GET", link.pathname + link.search, { source: link, target: "#dialog", swap: "innerHTML" });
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
    if (show) showTab(show);
    if (face !== undefined) {
      const input = document.getElementById("faces");
      const faces = input.value.split(/\s+/).filter(Boolean);
      input.value = (face ? [...faces, face] : faces.slice(0, -1)).join(" ");
    }
  });

  // Someone who throws real dice finds the keypad open the next time too.
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".keypad")) return;
    sessionStorage.setItem("keypad", target.open);
    if (!target.open) target.querySelector("input").value = "";
  }, true);
  document.addEventListener("htmx:afterSwap", () => {
    if (sessionStorage.getItem("keypad") === "true") document.querySelector(".keypad")?.setAttribute("open", "");
  });

  showOffers();
})();

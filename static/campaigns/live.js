// Keeps a page at the campaign's revision. The socket hurries updates; any gap is filled by a plain GET.
(() => {
  const HEARTBEAT_MS = 10000;
  const ANSWER_MS = 4000;
  const RETRY_MS = 2000;

  const page = document.querySelector("[data-feed]");
  const notice = document.getElementById("connection");
  const { rights } = page.dataset;
  let revision = Number(page.dataset.revision);
  let newestHeardOf = revision;
  let socket = null;
  let silence = null;
  let catchingUp = false;
  let mustRedraw = false;

  window.parseUpdate = (html) => {
    const template = document.createElement("template");
    template.innerHTML = html;
    localiseTimes(template.content);
    return template.content.firstElementChild;
  };

  window.morph = (node, fresh) => {
    Idiomorph.morph(node, fresh);
    htmx.process(node);
  };

  function say(state, text = "") {
    page.dataset.connection = state;
    if (notice && notice.textContent !== text) notice.textContent = text;
  }

  function apply(update) {
    // Another role has other controls, and may not keep what this one saw.
    if (update.dataset.rights && update.dataset.rights !== rights) return location.reload();
    revision = Number(update.dataset.revision);
    for (const panel of update.querySelectorAll("[data-panel]")) {
      for (const node of document.querySelectorAll(`[data-panel="${panel.dataset.panel}"]`)) {
        morph(node, panel.cloneNode(true));
      }
    }
    announce(update);
  }

  function announce(update) {
    document.dispatchEvent(new CustomEvent("table:applied", { detail: update }));
  }

  function receive(html) {
    const update = parseUpdate(html);
    if (update.dataset.presence) return document.dispatchEvent(new CustomEvent("table:presence", { detail: update.dataset }));
    newestHeardOf = Math.max(newestHeardOf, Number(update.dataset.revision));
    if (update.dataset.after === String(revision)) apply(update);
    // Cards that are sent ahead leave the revision alone, so the rest is still fetched.
    else if (update.dataset.cardsAfter === String(revision)) announce(update);
    if (newestHeardOf > revision) catchUp();
    else document.dispatchEvent(new Event("table:current"));
  }

  // For a page with no panels of its own in the feed, such as a sheet, whose approval may come at any time.
  async function redrawPage() {
    const response = await fetchWithin(ANSWER_MS, location.href);
    if (response.redirected || [403, 404].includes(response.status)) {
      // If this page's own request did that, its answer says where to go.
      if (isBusy()) throw new Error("Not yet");
      return location.reload();
    }
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("[data-feed]");
    const choices = [...page.querySelectorAll("select")].map((select) => [select, select.value]);
    localiseTimes(fresh);
    morph(page, document.importNode(fresh, true));
    for (const [select, value] of choices) select.value = value;
  }

  async function catchUp() {
    if (catchingUp) return;
    catchingUp = true;
    const query = new URLSearchParams(location.search);
    const asked = revision;
    query.set("after", asked);
    if (mustRedraw) query.set("redraw", "");
    const redrawing = mustRedraw;
    mustRedraw = false;
    newestHeardOf = asked;
    try {
      const response = await fetchWithin(ANSWER_MS, `${page.dataset.feed}?${query}`);
      // Signed out, or no longer seated. The page itself will say which.
      if (response.redirected || response.status === 404) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const update = parseUpdate(await response.text());
      if (update.dataset.after && "redraws" in page.dataset) await redrawPage();
      const overtaken = revision !== asked && revision >= Number(update.dataset.revision);
      if (update.dataset.after && !overtaken) apply(update);
      // Its panels may hold a change that the overtaking update did not carry.
      else if (update.dataset.after) mustRedraw = true;
      say(socket?.readyState === WebSocket.OPEN ? "live" : "polling");
    } catch {
      mustRedraw ||= redrawing;
      return lose(socket);
    } finally {
      catchingUp = false;
    }
    if (newestHeardOf > revision || mustRedraw) catchUp();
    else document.dispatchEvent(new Event("table:current"));
  }

  function lose(lost) {
    if (lost !== socket) return;
    socket = null;
    lost?.close();
    clearTimeout(silence);
    silence = null;
    // A socket that never opens is no gap while polling works.
    if (!lost || page.dataset.connection !== "polling") say("lost", "Reconnecting…");
  }

  function expectAnswer() {
    const waiting = socket;
    silence ??= setTimeout(() => lose(waiting), ANSWER_MS);
  }

  function connect() {
    if (!page.dataset.socket) return;
    const opened = new WebSocket(`${location.origin.replace("http", "ws")}${page.dataset.socket}`);
    socket = opened;
    expectAnswer();
    opened.onclose = () => lose(opened);
    opened.onmessage = ({ data }) => {
      if (opened !== socket) return;
      clearTimeout(silence);
      silence = null;
      say("live");
      receive(data);
    };
  }

  function heartbeat() {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send("?");
    expectAnswer();
  }

  function poll() {
    if (page.dataset.connection === "live" && socket) return;
    catchUp();
    if (!socket) connect();
  }

  function wake() {
    if (document.hidden) return;
    catchUp();
    heartbeat();
    if (!socket) connect();
  }

  setInterval(heartbeat, HEARTBEAT_MS);
  setInterval(poll, RETRY_MS);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => lose(socket));
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  document.addEventListener("table:update", ({ detail }) => receive(detail));
  document.addEventListener("table:redraw", () => {
    mustRedraw = true;
    catchUp();
  });
  connect();
})();

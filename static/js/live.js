// Keeps a page at the campaign's revision. The socket hurries updates; any gap is filled by a plain GET.
(() => {
  const HEARTBEAT_MS = 10000;
  const ANSWER_MS = 4000;
  const RETRY_MS = 2000;

  const page = document.querySelector("[data-feed]");
  const notice = document.getElementById("connection");
  let revision = Number(page.dataset.revision);
  let newestHeardOf = revision;
  let socket = null;
  let silence = null;
  let catchingUp = false;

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
    revision = Number(update.dataset.revision);
    for (const panel of update.querySelectorAll("[data-panel]")) {
      for (const node of document.querySelectorAll(`[data-panel="${panel.dataset.panel}"]`)) {
        morph(node, panel.cloneNode(true));
      }
    }
    document.dispatchEvent(new CustomEvent("table:applied", { detail: update }));
  }

  function receive(html) {
    const update = parseUpdate(html);
    newestHeardOf = Math.max(newestHeardOf, Number(update.dataset.revision));
    if (update.dataset.after === String(revision)) apply(update);
    if (newestHeardOf > revision) catchUp();
  }

  async function catchUp() {
    if (catchingUp) return;
    catchingUp = true;
    const query = new URLSearchParams(location.search);
    const asked = revision;
    query.set("after", asked);
    newestHeardOf = asked;
    try {
      const response = await fetch(`${page.dataset.feed}?${query}`, { signal: AbortSignal.timeout(ANSWER_MS) });
      // Signed out, or no longer seated. The page itself will say which.
      if (response.redirected || response.status === 404) return location.reload();
      if (!response.ok) throw new Error(response.statusText);
      const update = parseUpdate(await response.text());
      const overtaken = revision !== asked && revision >= Number(update.dataset.revision);
      if (update.dataset.after && !overtaken) apply(update);
      say(socket?.readyState === WebSocket.OPEN ? "live" : "polling");
    } catch {
      return lose(socket);
    } finally {
      catchingUp = false;
    }
    if (newestHeardOf > revision) catchUp();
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
    if (page.dataset.connection === "live") return;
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
  connect();
})();

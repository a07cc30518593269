// A post is in doubt from when it is sent until it is answered, or the server says that it arrived.
// Once it has gone unanswered, the next post to its address carries its key, so only one of them can happen.
window.tries = (() => {
  const NO_ANSWER = "No answer from the server, so nothing is confirmed. Try again: it cannot happen twice.";
  const ANSWER_MS = 4000;
  const ASK_AGAIN_MS = 2000;
  const STORE = `tries ${document.body.dataset.person}`;

  // By key. `live` holds what a reload forgets: the control, and the values with any file.
  const inDoubt = new Map(JSON.parse(sessionStorage.getItem(STORE)));
  let told = null;
  let askingAgain = null;

  // crypto.randomUUID is missing over plain HTTP.
  const newKey = () =>
    Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join("-");

  function store() {
    sessionStorage.setItem(STORE, JSON.stringify([...inDoubt].map(([key, { live, ...kept }]) => [key, kept])));
  }

  // What to call it once its control is no longer at hand.
  function labelOf(control) {
    const title = control.matches("form.dialog") && control.querySelector("h2");
    const named = title || (control.matches("button") ? control : control.querySelector("button:not([type])"));
    return (named?.getAttribute("aria-label") ?? named?.textContent ?? "Save").trim();
  }

  const isSame = (words, others) => JSON.stringify(words) === JSON.stringify(others);

  // The values cannot be relied on to match, as they change when the page catches up.
  function tryBefore(control, path, words) {
    const here = [...inDoubt.values()].filter((attempt) => attempt.path === path);
    const waiting = here.filter(({ live }) => !live?.isUnderway);
    return here.find((attempt) => isSame(attempt.words, words)) ?? waiting.find(({ live }) => live?.control === control) ?? waiting.pop();
  }

  function begin(control, path, formData) {
    const values = [...formData];
    const words = values.filter(([, value]) => typeof value === "string");
    const earlier = tryBefore(control, path, words);
    const key = earlier?.key ?? newKey();
    return {
      key,
      path,
      words,
      page: location.pathname,
      label: labelOf(control),
      hasFile: words.length < values.length,
      followsDoubt: Boolean(earlier),
      // Two different requests have had this key, so its arrival does not say which of them was done.
      isMixed: Boolean(earlier) && (earlier.isMixed || !isSame(earlier.words, words)),
      isInDialog: Boolean(control.closest("dialog")),
      live: { control, values },
    };
  }

  function sent(attempt) {
    if (attempt.hasArrived) return;
    inDoubt.set(attempt.key, attempt);
    attempt.live = { ...attempt.live, isUnderway: true };
    store();
  }

  function forget({ key }) {
    inDoubt.delete(key);
    store();
  }

  // A refusal settles this request, but says nothing of an earlier one.
  function refused(attempt) {
    attempt.live.isUnderway = false;
    attempt.isLeft = true;
    if (attempt.followsDoubt) store();
    else forget(attempt);
  }

  function unanswered(attempt, text = NO_ANSWER) {
    Object.assign(attempt, { followsDoubt: true, isLeft: false }).live.isUnderway = false;
    inDoubt.set(attempt.key, attempt);
    store();
    offerAgain(attempt, text);
    askAboutAll();
  }

  function offerAgain(attempt, text) {
    const canRepeat = attempt.live?.values || !attempt.hasFile;
    notices.show(attempt.live?.control, text, {
      buttons: { ...(canRepeat && { "Try again": () => repeat(attempt) }), "Leave it": notices.clear },
      stays: true,
      onClear() {
        attempt.isLeft = true;
        store();
      },
    });
  }

  // The very request, whatever its control holds by now.
  function repeat(attempt) {
    const source = attempt.live?.control?.isConnected ? attempt.live.control : document.body;
    htmx.ajax("post", attempt.path, { source, event: new CustomEvent("repeat", { detail: attempt }) }).catch(() => {});
  }

  function sayArrived(attempt) {
    const control = attempt.live?.control;
    const what = control?.isConnected && !attempt.isLeft ? "" : ` at “${attempt.label}”`;
    const note = notices.show(control, `The first try${what} did arrive, so there is no need for another.`, {
      isGood: true,
      buttons: { OK: notices.clear },
    });
    told = { note, control, path: attempt.path, isInDialog: attempt.isInDialog };
  }

  // Someone who was told to try again may have had a finger on its way down as the news came.
  const isJustTold = (control, path) =>
    told?.path === path && (told.control === control || !(told.control?.isConnected || told.isInDialog)) && notices.isUnread(told.note);

  async function hasArrived(key) {
    const answer = await fetchWithin(ANSWER_MS, `/tries/${key}/`, { redirect: "error" });
    return (await answer.json()).arrived;
  }

  async function askAbout(attempt) {
    const isWaiting = () => inDoubt.get(attempt.key) === attempt && !attempt.live?.isUnderway;
    if (!isWaiting() || !(await hasArrived(attempt.key)) || !isWaiting()) return;
    forget(attempt);
    attempt.hasArrived = true;
    sayArrived(attempt);
    if (attempt.isMixed) return;
    document.dispatchEvent(new CustomEvent("request:saved", { detail: attempt }));
    // This fetches the answer that was lost, which may close a dialog or lead to another page.
    if (attempt.live?.control?.isConnected && !attempt.isLeft) repeat(attempt);
  }

  function askAboutAll() {
    clearTimeout(askingAgain);
    return Promise.all([...inDoubt.values()].map(askAbout)).catch(() => {
      clearTimeout(askingAgain);
      askingAgain = setTimeout(askAboutAll, ASK_AGAIN_MS);
    });
  }

  // One that had not arrived may do so yet.
  document.addEventListener("table:current", askAboutAll);

  document.addEventListener("DOMContentLoaded", async () => {
    for (const attempt of inDoubt.values()) attempt.followsDoubt = true;
    await askAboutAll();
    const open = [...inDoubt.values()].filter(({ live, isLeft, page }) => !live && !isLeft && page === location.pathname).pop();
    if (open) offerAgain(open, `You tapped “${open.label}”. ${NO_ANSWER}`);
  });

  return { NO_ANSWER, newKey, begin, sent, forget, refused, unanswered, sayArrived, isJustTold, hasArrived };
})();

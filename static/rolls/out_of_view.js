// One button over the log, for what is scrolled out of view: a test that waits for this player, or new cards.
(() => {
  const NEAR_THE_TOP_PX = 30;

  const button = document.getElementById("out-of-view");
  const log = document.getElementById("log");
  const pane = log.parentElement;
  const newest = () => Number(log.firstElementChild?.dataset.number ?? 0);
  let newestSeen = newest();
  let answer = null;
  let frame = 0;

  function show() {
    if (pane.scrollTop < NEAR_THE_TOP_PX) newestSeen = newest();
    answer = log.querySelector(".call .mine");
    const [place, view] = answer ? [answer, pane].map((each) => each.getBoundingClientRect()) : [];
    const middle = answer && (place.top + place.bottom) / 2;
    const isBelow = Boolean(answer) && middle > view.bottom;
    if (answer && !isBelow && middle > view.top) answer = null;
    button.hidden = !answer && newestSeen >= newest();
    if (button.hidden) return;
    button.textContent = answer ? `A test is waiting for you ${isBelow ? "↓" : "↑"}` : "New at the table ↑";
    button.classList.toggle("primary", Boolean(answer));
    button.classList.toggle("below", isBelow);
  }

  // After the next paint, so that measuring never holds up a new card.
  function showSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(show));
  }

  button.addEventListener("click", () => {
    if (answer) answer.scrollIntoView({ block: "center" });
    else pane.scrollTop = 0;
    (answer ?? pane).focus({ preventScroll: true });
  });
  pane.addEventListener("scroll", showSoon, { passive: true });
  addEventListener("resize", showSoon);
  document.addEventListener("table:applied", showSoon);
  showSoon();
})();

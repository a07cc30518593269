// A double tap counts once. Its second half would repeat the first, or land on whatever has opened under the finger.
(() => {
  const DOUBLE_TAP_MS = 350;
  const NEAR_PX = 24;
  const TAKES_QUICK_TAPS = "[data-repeatable] .stepper, [data-face]";

  let last = null;
  let byMouse = false;
  let labelled = null;

  // A click does not say what made it before iOS 18.2, but the press before it does.
  addEventListener("pointerdown", ({ pointerType }) => (byMouse = pointerType === "mouse"), true);

  function isSecondTap({ target, detail, timeStamp, clientX, clientY }) {
    if (!last || !detail || (last.takesQuickTaps && target.closest(TAKES_QUICK_TAPS))) return false;
    // iPhones do not count taps, so a finger's second is known by its time and place.
    const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < NEAR_PX;
    return detail > 1 || (!byMouse && isNear && timeStamp - last.timeStamp < DOUBLE_TAP_MS);
  }

  // Fields take the focus, and lists open, before the click. A double click on one text still selects a word.
  addEventListener("mousedown", (event) => event.target !== last?.target && isSecondTap(event) && event.preventDefault(), true);

  addEventListener("click", (event) => {
    const { target, detail, timeStamp, clientX, clientY } = event;
    // A label passes its click on to its field, and a key has no place.
    const isPassedOn = target === labelled;
    labelled = null;
    if (isPassedOn || !detail) return;
    if (isSecondTap(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      last.timeStamp = timeStamp;
      return;
    }
    last = { target, timeStamp, clientX, clientY, takesQuickTaps: target.closest(TAKES_QUICK_TAPS) };
    const field = target.closest("label")?.control;
    if (field !== target) labelled = field;
  }, true);

  // A form that the browser posts itself stays on the screen until its answer comes.
  const posted = new Map();
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
    if (event.timeStamp - posted.get(event.target) < htmx.config.timeout) event.preventDefault();
    else posted.set(event.target, event.timeStamp);
  });
  addEventListener("pageshow", () => posted.clear());
})();

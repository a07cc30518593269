"""An old iPhone, a finger, and a bad network."""

import time
from urllib.parse import urlsplit

import httpx

AS_IOS_15 = """
    delete AbortSignal.timeout;
    delete HTMLFormElement.prototype.requestSubmit;
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    addEventListener("click", (click) => {
        Object.defineProperties(click, { pointerType: {}, detail: { value: Math.min(click.detail, 1) } });
    }, true);
"""


def touch(control, times=2, apart=0.25):
    """Taps on one spot, whatever comes to lie there. Each bears its own time, for a slow machine."""
    control.scroll_into_view_if_needed()
    box, start = control.bounding_box(), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    device = control.page.context.new_cdp_session(control.page)
    for count in range(times):
        at = start + count * apart
        time.sleep(max(0, at - time.time()))
        for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})


def slow_down(page, latency):
    conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", conditions)


def hold_up(page, server, pattern):
    """The page gives up on its next such request. Returns a function that makes it arrive after all."""
    held = []

    def hold(route):
        request = route.request
        held.append((urlsplit(request.url).path, request.all_headers(), request.post_data_buffer))
        route.abort()

    page.route(pattern, hold, times=1)
    return lambda: _deliver(server, *held[0])


def lose_the_answer(page, server, pattern):
    def lose(route):
        request = route.request
        _deliver(server, urlsplit(request.url).path, request.all_headers(), request.post_data_buffer)
        route.abort()

    page.route(pattern, lose, times=1)


def _deliver(server, path, headers, body):
    kept = {name: headers[name] for name in ("cookie", "content-type", "x-csrftoken", "hx-request")}
    httpx.post(server.url + path, headers=kept, content=body, trust_env=False, timeout=30).raise_for_status()


def posts_of(page):
    """A list that gains each post that the page makes."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    return posts

"""The score pad in Chromium at 390×844 with touch, against the real server on loopback.

    uv run python -m tests.benchmarks.score_pad

Taps are counted by the page, bytes by the browser, and times by clocks inside the pages.
"""

import math
import os
import sys

from playwright.sync_api import expect

from tests import programs
from tests.browser.driving import (
    FOUR,
    SIDEWAYS,
    SMALL_TARGETS,
    Phones,
    all_sent,
    button,
    chip,
    chromium,
    link,
    listening,
    play_hand,
    start,
    until,
)
from tests.browser.mishaps import guest, hurry_through, middle
from tests.servers import Server

SLOW = {"offline": False, "latency": 400, "downloadThroughput": 50_000, "uploadThroughput": 50_000}
FRAME_TAPS, LIVE_TAPS = 20, 100

COUNT_TAPS = "addEventListener('touchend', () => (sessionStorage.taps = +sessionStorage.taps + 1))"

# From the tap to the first frame that has the chip filled in.
TIME_FRAMES = """() => {
  window.shown = [];
  addEventListener("click", ({ target, timeStamp }) => {
    const colour = (chip) => getComputedStyle(chip.querySelector("span")).backgroundColor;
    const plain = colour(target.closest(".chips").querySelector(".chip:last-child"));
    const look = (frames) => requestAnimationFrame(() => {
      if (colour(target.parentNode) === plain) look(frames + 1);
      else shown.push({ frames, ms: performance.now() - timeStamp });
    });
    look(1);
  }, true);
}"""

# Both pages read the machine's one clock.
NOTE_TAPS = """() => {
  window.lifted = [];
  addEventListener("pointerup", ({ timeStamp }) => {
    lifted.push(Date.now() - (performance.now() - timeStamp));
  }, true);
}"""
NEXT_FRAME_SAYING = """(text) => {
  window.seen = new Promise((resolve) => new MutationObserver((_, watcher) => {
    if (!document.querySelector("#balance").textContent.includes(text)) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve(Date.now()));
  }).observe(document.body, { subtree: true, childList: true, characterData: true }));
}"""


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1]


def count_taps(page, tapping):
    page.evaluate("sessionStorage.taps = 0")
    tapping()
    return int(page.evaluate("sessionStorage.taps"))


def taps(phones):
    page = phones()
    page.add_init_script(COUNT_TAPS)
    start(page, sizes="7 6 5")

    def one_hand():
        play_hand(page, dict(zip(FOUR, [2, 1, 0, 3], strict=True)), {"Bo": 2})

    def correction():
        for control in (link(page, "Sheet"), link(page, "Bo, hand 1"), chip(page, "Bo", 2)):
            control.tap()
        button(page, "Save").tap()
        expect(link(page, "Bo, hand 1: bid 2")).to_be_visible()

    def starting(*buttons):
        page.goto("/")
        for name in buttons:
            button(page, name).tap()
        expect(page.get_by_text("Hand 1 of 3")).to_be_visible()

    yield "taps for one hand", count_taps(page, one_hand), 6
    hurry_through(page, 1)
    yield "taps to correct a bid two hands back", count_taps(page, correction), 3
    hurry_through(page, 1)
    again = count_taps(page, lambda: starting("Play again"))
    yield "taps to start with the last game's players", again, 1
    known = count_taps(page, lambda: starting(*FOUR, "Start the game"))
    yield "taps to start with four known players", known, 6


def fit(phones):
    page = phones()
    start(page, [*FOUR, "Eve", "Fay", "Gus"], sizes="7 7")
    hurry_through(page, 1)
    hidden = page.evaluate("document.documentElement.scrollHeight - innerHeight")
    yield "px to scroll with seven players and seven cards", hidden, 0
    yield "tap targets under 44 px", len(page.evaluate(SMALL_TARGETS)), 0
    page.set_viewport_size({"width": 320, "height": 844})
    yield "boxes that scroll sideways at 320 px", len(page.evaluate(SIDEWAYS)), 0


def cold_load(phones, path, cookies=()):
    """The size of each response with an empty cache, headers included."""
    page, sizes = phones(), []
    page.context.add_cookies(cookies)
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    asked, answered = {}, {}
    network.on(
        "Network.requestWillBeSent", lambda e: asked.update({e["requestId"]: e["request"]["url"]})
    )
    network.on(
        "Network.loadingFinished",
        lambda e: answered.update({e["requestId"]: e["encodedDataLength"]}),
    )
    page.goto(path)
    page.wait_for_timeout(500)  # for whatever the page asks for once it has loaded
    for request, url in asked.items():
        if url.startswith("http"):
            sizes.append(answered.get(request, 0))  # the event stream never finishes
    return sizes


def first_load(phones):
    keeper = phones()
    game = start(keeper)
    for title, sizes in [
        ("first page", cold_load(phones, "/")),
        ("table", cold_load(phones, game, keeper.context.cookies())),
    ]:
        yield f"{title}, cold: KB", round(sum(sizes) / 1000, 1), 40
        yield f"{title}, cold: requests", len(sizes), None


def next_frame(phones):
    page = phones()
    start(page)
    spots = [middle(chip(page, name, bid)) for bid in (1, 2) for name in FOUR[:3]]
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW)
    page.evaluate(TIME_FRAMES)
    for count in range(FRAME_TAPS):
        page.touchscreen.tap(*spots[count % len(spots)])
        until(page, f"shown.length > {count}")
        page.wait_for_timeout(150)  # a quick thumb
    shown = page.evaluate("shown")
    yield "tap to its own screen, slow link: most frames", max(s["frames"] for s in shown), 1
    times = [tap["ms"] for tap in shown]
    yield "tap to its own screen, slow link: median ms", round(percentile(times, 0.5)), 38


def other_phone(phones):
    keeper = phones()
    start(keeper)
    bo = guest(phones, keeper, "Bo")
    spots = [middle(chip(keeper, "Ann", bid)) for bid in range(8)]
    listening(bo)
    keeper.evaluate(NOTE_TAPS)
    times = []
    for count in range(LIVE_TAPS):
        bo.evaluate(NEXT_FRAME_SAYING, f"so far: {count % 8} for")
        keeper.touchscreen.tap(*spots[count % 8])
        times.append(bo.evaluate("seen") - keeper.evaluate("lifted.at(-1)"))
        all_sent(keeper)
    yield "tap to another phone's screen: median ms", round(percentile(times, 0.5)), None
    yield "tap to another phone's screen: p95 ms", round(percentile(times, 0.95)), 100


def main():
    expect.set_options(timeout=20_000)
    parts = [taps, fit, first_load, next_frame, other_phone]
    missed = []
    with Server() as server, chromium(programs.chromium()) as browser:
        for part in [part for part in parts if part.__name__ in sys.argv] or parts:
            with Phones(browser, server) as phones:
                for title, figure, most in part(phones):
                    print(f"{title:50} {figure:6}" + ("" if most is None else f"  at most {most}"))
                    if most is not None and figure > most:
                        missed.append(title)
    if hasattr(os, "getloadavg"):
        print(f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}")


if __name__ == "__main__":
    main()

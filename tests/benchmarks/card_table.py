"""The dealt table in Chromium: its first load, and a card's way to the other phones.

uv run python -m tests.benchmarks.card_table
"""

import statistics
import time
from random import Random

from tests import programs
from tests.browser.driving import LIVE, Phones, all_sent, button, chromium, path_in, sit_down, until
from tests.browser.playing import move, set_up
from tests.servers import Server

NAMES = ["Ann", "Bo", "Cy"]
# All the phones share one clock. A card counts as shown at the first frame after it is painted.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  window.shown = {};
  addEventListener("submit", () => (window.played = now()), true);
  const live = document.querySelector("#live");
  live.addEventListener("painted", () => {
    const { revision } = live.dataset;
    requestAnimationFrame(() => (shown[revision] = now()));
  });
}"""


def first_load(phones, page):
    """A guest's seat in a browser with an empty cache."""
    fresh, requests = phones(storage_state=page.context.storage_state()), []
    fresh.on("requestfinished", requests.append)
    fresh.goto(page.url)
    fresh.wait_for_timeout(1500)
    size = sum(request.sizes()["responseBodySize"] for request in requests)
    fresh.context.close()
    return f"{size / 1000:.1f} KB in {len(requests)} requests, and the stream"


def table(phones, **setup):
    first = phones()
    set_up(first, NAMES, **setup)
    invitation = path_in(first, "Invitation")
    pages = [sit_down(first, NAMES[0]), *(sit_down(phones(invitation), n) for n in NAMES[1:])]
    button(first, "Deal").tap()
    for page in pages:
        page.locator("#fan").wait_for()
        page.evaluate(STOPWATCH)
    return pages


def keep_still(page):
    """Asking the browsers anything now would take the processor from them."""
    time.sleep(0.25)
    all_sent(page)


def delays(pages, moves):
    rng, found = Random(1), []
    for _ in range(moves):
        mover = next((page for page in pages if move(page, rng, then=keep_still)), None)
        if mover is None:
            break
        played, revision = mover.evaluate(f"[played, {LIVE}.revision]")
        for page in pages:
            until(page, f"{revision} in shown")
            if page is not mover:
                found.append(page.evaluate(f"shown[{revision}]") - played)
    return found


def main():
    with Server() as server, chromium(programs.chromium()) as browser:
        for kind, setup in (("Oh Shit!", {"sizes": "16"}), ("Shithead", {})):
            with Phones(browser, server) as phones:
                pages = table(phones, kind=kind, **setup)
                print(f"{kind}: first load {first_load(phones, pages[1])}")
                times = delays(pages, 50)
                p95 = statistics.quantiles(times, n=20)[-1]
                print(
                    f"{kind}: to another phone, median {statistics.median(times):.0f} ms, "
                    f"p95 {p95:.0f} ms over {len(times)}"
                )


if __name__ == "__main__":
    main()

"""Hasty thumbs, slow Wi-Fi and sleeping phones."""

from contextlib import contextmanager

from tests.browser.driving import LIVE, sit_down, until


def guest(phones, keeper, name):
    """Another phone, which has scanned the table's code and picked this name."""
    return sit_down(phones(tables_code(keeper)), name)


def tables_code(page):
    """The path of the join link, read without opening its dialog."""
    return page.evaluate(
        """async () => {
          const { game } = document.querySelector("#live").dataset;
          const invite = await fetch(`/games/${game}/invite`);
          return (await invite.text()).match(/\\/j\\/[\\w-]+/)[0];
        }"""
    )


def second_keeper(phones, keeper, game):
    page = phones(group_link(keeper, "k"))
    page.goto(game)
    return page


def group_link(keeper, letter):
    """The path of the keeper's (k) or the watcher's (w) link, read without leaving the page."""
    return keeper.evaluate(
        """async (letter) => {
          const links = await fetch(`${(await fetch("/")).url}/links`);
          return (await links.text()).match(`/${letter}/[\\\\w-]+`)[0];
        }""",
        letter,
    )


def middle(control):
    """Where a thumb would aim, once the control is ready for it."""
    control.tap(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def held_up(page, address):
    """The page's requests to this address get nowhere until the block ends."""
    held, holding = [], True
    page.route(address, lambda route: held.append(route) if holding else route.continue_())
    yield held
    holding = False
    for route in held:
        route.continue_()


def set_hidden(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def lock(page):
    until(page, "!unanswered")
    set_hidden(page, True)


def unlock(page):
    set_hidden(page, False)


def log_of(page):
    """The lines of the game's log, the latest first."""
    return page.evaluate(
        """async () => {
          const { game } = document.querySelector("#live").dataset;
          const log = await fetch(`/games/${game}/log`);
          const page = new DOMParser().parseFromString(await log.text(), "text/html");
          const lines = [...page.querySelectorAll(".log li > span")];
          return lines.map((line) => line.textContent.trim());
        }"""
    )


def hurry_through(page, hands):
    """Get on with a game without the tapping: the first to bid takes all, and the others miss."""
    page.evaluate(
        """async (hands) => {
          const game = `/games/${document.querySelector("#live").dataset.game}`;
          const headers = { "X-Live": "1", "X-CSRFToken": document.body.dataset.csrf };
          while (hands--) {
            const html = await (await fetch(game, { headers })).text();
            const table = new DOMParser().parseFromString(html, "text/html");
            const form = table.querySelector("form.rows");
            const size = form.querySelector(".chips").querySelectorAll("[type=radio]").length - 1;
            const bids = new URLSearchParams({ hand: form.elements.hand.value });
            const tricks = new URLSearchParams(bids);
            form.querySelectorAll("[name^=saw-]").forEach(({ name, value }, i) => {
              bids.set(name, value);
              bids.set(name.replace("saw", "n"), i ? 1 : size);
              tricks.set(name, i ? 1 : size);
              tricks.set(name.replace("saw", "n"), i ? 0 : size);
            });
            for (const [verb, body] of [["bids", bids], ["score", tricks]]) {
              const answer = await fetch(`${game}/${verb}`, { method: "POST", body, headers });
              if (answer.status !== 204) throw new Error(await answer.text());
              window.hurriedTo = +answer.headers.get("X-Revision");
            }
          }
        }""",
        hands,
    )
    until(page, f"{LIVE}.revision >= hurriedTo")

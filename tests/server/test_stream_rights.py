"""A stream lasts only as long as the right that it was opened with."""

import re

import pytest

from tests.phones import Phone
from tests.server.streams import listen
from tests.servers import Server


@pytest.fixture(scope="module")
def url():
    with Server() as server:
        yield server.url


def events_until_the_end(stream):
    events = []
    while (event := stream.events.get(timeout=20))[0] != "end":
        events.append(event[0])
    return events


@pytest.mark.parametrize("link", ["keeper", "watch", "join", "seat"])
def test_replacing_a_link_ends_its_stream_and_no_other(url, link):
    with Phone(url) as keeper, Phone(url) as other:
        game = keeper.start(["Ann", "Bo"], cards="dealt")
        links = keeper.http.get("/").headers["Location"] + "/links"
        shown = keeper.open(links if link in ("keeper", "watch") else f"{game}/invite")
        other.open(shown.link("j" if link == "seat" else link[0]))
        seat = re.search(r'name="seat" value="(\d+)"', keeper.look(game).text)[1]
        if link == "seat":
            other.tap(game, "claim", {"seat": seat}).raise_for_status()
        address = other.look(game).attribute("stream")
        own, ending = listen(keeper, game), listen(other, game)

        if link in ("keeper", "watch"):
            keeper.post(links, {"replace": link})
        else:
            keeper.tap(
                game, "invite", {"do": "link" if link == "seat" else "replace", "seat": seat}
            )
        assert "revision" not in events_until_the_end(ending)
        assert int(own.next("revision")) > 0
        with other.http.stream("GET", address) as again:
            assert again.status_code == 404

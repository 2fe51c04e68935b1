"""Every route, flag and public name of release 1.0 is still there, and takes its old arguments."""

from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.released import list_names
from tests.web.dealt import ann_against_bo

RELEASED = (Path(__file__).parent / "1.0/names.txt").read_text("utf-8").splitlines()


def released(kind):
    found = [line for line in RELEASED if line.startswith(f"{kind} ")]
    assert len(found) > 50
    return found


def test_every_route():
    assert set(released("route")) - set(list_names.routes()) == set()


def test_every_flag():
    assert set(released("flag")) - set(list_names.flags()) == set()


def takes_old_arguments(now, then):
    """The old ones keep their names, places and defaults, and any new one is optional."""
    bare = [[name.rstrip("=") for name in names] for names in (now, then)]
    placed = [name for name in bare[1] if not name.startswith("*")]
    return (
        bare[0][: len(placed)] == placed
        and {name.strip("*") for name in bare[1]} <= {name.strip("*") for name in bare[0]}
        and all(name.endswith("=") or name in then for name in now)
    )


def test_the_check_of_arguments_can_fail():
    assert takes_old_arguments(["a", "b=", "c="], ["a", "b"])
    for now in (["b=", "a"], ["a"], ["a", "b"], ["a", "b=", "c"], ["a", "*b="]):
        assert not takes_old_arguments(now, ["a", "b="])


def test_every_public_name():
    pytest.importorskip("numba", reason="numba has no build for this platform")
    broken = []
    for _, name, *then in map(str.split, released("name")):
        try:
            thing = resolve_name(name if ":" in name else f"{name}:")
        except (ImportError, AttributeError) as error:
            broken.append(f"{name}: {error}")
        else:
            if then and not takes_old_arguments(now := list_names.parameters(thing), then):
                broken.append(f"{name} took {then}, and takes {now}")
    assert not broken, "\n".join(broken)


def test_an_old_path_is_the_same_module_as_the_new_one():
    from games.commands.course import abandon, change_ending

    from games import computer, outlook
    from games.commands import endings, status
    from games.live import computer_runner
    from games.stats import record_chase

    assert (computer, outlook) == (computer_runner, record_chase)
    assert (abandon, change_ending) == (status.abandon, endings.change_ending)


def test_the_old_ways_to_a_screen_still_give_one(db, rf):
    from games.rights import HOST
    from games.sheet import read_game
    from games.views import choosing, pad, race, snapshot
    from games.views.cards import holder, tricks

    table = ann_against_bo()
    read = snapshot.snapshot_of(read_game("id = %s", table.pk))
    deal = read.once(snapshot.current_deal)
    ann = holder.Holder(deal.seats[:1], deal.seats[0], deal.seats[:1])
    assert tricks.screen(deal, ann).context["cards"] == [("AS", True), ("KD", True)][::-1]
    assert choosing.screen_for(rf.get("/"), read, HOST, "game").title == "Ann’s turn"

    table.moves("bid 1", "bid 1", "AS", "2S", "KD", "3H")
    table.do("cards", mode="real")
    read = snapshot.snapshot_of(table.game)
    row = pad.pad(read)["rows"][0]
    assert (">Bo<" in row.heading, 'type="radio"' in row.chips) == (True, True)
    assert tricks.last_trick(read)["last_winner"].name == "Bo"
    assert "Ann 2, Bo 2" in race.race_chart(read)

"""Every route, flag and public name of release 1.0 is still there, and takes its old arguments."""

from pathlib import Path
from pkgutil import resolve_name

from tests.released import list_names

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

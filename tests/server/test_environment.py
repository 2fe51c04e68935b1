from functools import partial

import pytest
from django.core.exceptions import ImproperlyConfigured

from scorekeeper.environment import factor, switch, text
from scorekeeper.environment import number as number_or

number = partial(number_or, default=300)


@pytest.mark.parametrize(
    ("read", "typed", "value"),
    [
        *((number, typed, 1000) for typed in ("1000", " 1,000 ", "01000")),
        *((number, blank, 300) for blank in ("", "  ")),
        *((factor, typed, 0.5) for typed in ("0.5", "0,5", ".5 ")),
        *((factor, typed, 1) for typed in ("", "1.")),
        (factor, "0", 0),
        (factor, "10", 10),
        *((switch, typed, True) for typed in ("1", "true", "yEs", " ON ")),
        *((switch, typed, False) for typed in ("", " ", "0", "False", "no", "off")),
        (text, " $ecret${HOME} ", "$ecret${HOME}"),
    ],
)
def test_a_setting_is_read_as_a_host_would_type_it(monkeypatch, read, typed, value):
    monkeypatch.setenv("SCOREKEEPER_X", typed)
    assert read("SCOREKEEPER_X") == value


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        *((number, typed) for typed in ("lots", "0", "-1", "1.5", "9" * 15, "9" * 5000)),
        *((factor, typed) for typed in ("slow", "-1", "10.1", "nan", "inf")),
        *((switch, typed) for typed in ("maybe", "2")),
    ],
    ids=lambda value: value[:15] if isinstance(value, str) else "",
)
def test_a_bad_value_gets_one_sentence_that_names_the_variable(monkeypatch, read, typed):
    monkeypatch.setenv("SCOREKEEPER_X", typed)
    with pytest.raises(ImproperlyConfigured, match=f"^SCOREKEEPER_X must be .*, not “{typed}”.$"):
        read("SCOREKEEPER_X")

import games  # noqa: F401 (it makes the old module paths importable)

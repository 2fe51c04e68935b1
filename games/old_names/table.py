"""Where the public names of release 1.0 are today."""

# An old module's path, and the module that answers to it.
MODULES: dict[str, str] = {
    # The server and its storage
    # Imports and exports
    # The games
}

# For a module of today: each name that it has lost, and where that is, as "module:name".
NAMES: dict[str, dict[str, str]] = {
    # The server and its storage
    # Imports and exports
    # The games
}

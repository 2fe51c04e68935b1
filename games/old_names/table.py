"""Where the public names of release 1.0 are today."""

# An old module's path, and the module that answers to it.
MODULES: dict[str, str] = {
    # The server and its storage
    "scorekeeper.backups": "scorekeeper.storage.backups",
    "scorekeeper.database": "scorekeeper.storage.database",
    "scorekeeper.doorstep": "scorekeeper.server.address",
    "scorekeeper.folder": "games.old_names.storage",
    "scorekeeper.limits": "scorekeeper.server.limits",
    "scorekeeper.protocol": "scorekeeper.server.protocol",
    "scorekeeper.refusals": "scorekeeper.server.refusals",
    "scorekeeper.relay": "scorekeeper.server.notifications",
    "scorekeeper.site": "scorekeeper.server.app",
    "scorekeeper.static": "scorekeeper.server.static",
    "scorekeeper.stream": "scorekeeper.server.stream",
    # Imports and exports
    # The games
}

# For a module of today: each name that it has lost, and where that is, as "module:name".
NAMES: dict[str, dict[str, str]] = {
    # The server and its storage
    "games.management.base": {"groups_counted": "games.old_names.storage:groups_counted"},
    "games.management.commands.serve": {"Greeting": "games.old_names.server:Greeting"},
    "scorekeeper.logs": {"Discreet": "scorekeeper.logs:RedactingFormatter"},
    "scorekeeper.middleware": {
        "DatabaseAway": "scorekeeper.middleware:DatabaseUnavailable",
        "View": "games.old_names.server:View",
        "guarded": "games.old_names.server:guarded",
    },
    "scorekeeper.server": {
        "LAST_SECONDS": "scorekeeper.server.run:EXIT_SECONDS",
        "PARTING_SECONDS": "scorekeeper.server.run:GRACE_SECONDS",
        "SPARE_FILES": "scorekeeper.server.run:SPARE_FILES",
        "room_for_streams": "scorekeeper.server.run:max_streams",
        "Server": "games.old_names.server:Server",
        "listen": "games.old_names.server:listen",
    },
    "scorekeeper.server.address": {"Doorstep": "scorekeeper.server.address:ServedAddress"},
    "scorekeeper.server.app": {"Site": "games.old_names.server:Site"},
    "scorekeeper.server.notifications": {
        "SEATS_A_NOTICE": "scorekeeper.server.notifications:SEATS_PER_NOTICE",
        "hear": "scorekeeper.server.notifications:dispatch",
        "Relay": "games.old_names.server:Relay",
    },
    "scorekeeper.server.stream": {
        "Stream": "games.old_names.server:Stream",
        "Streams": "games.old_names.server:Streams",
        "Table": "games.old_names.server:Table",
        "listed": "games.old_names.server:listed",
    },
    "scorekeeper.storage.backups": {
        "examine": "scorekeeper.storage.backups:verify",
        "log_of": "scorekeeper.storage.backups:wal_of",
        "put_in_place": "scorekeeper.storage.backups:replace_database",
        "stamp": "scorekeeper.storage.backups:write_header",
    },
    "scorekeeper.storage.database": {
        "fold_in_the_log": "scorekeeper.storage.database:checkpoint_wal",
        "set_aside": "scorekeeper.storage.database:new_backup_path",
        "to_itself": "games.old_names.storage:to_itself",
        "all_or_nothing": "games.old_names.storage:all_or_nothing",
        "setting_up": "games.old_names.storage:setting_up",
    },
    # Imports and exports
    # The games
}

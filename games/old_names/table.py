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
    "games.archive.document": "games.archive.json_reader",
    "games.archive.loading": "games.archive.from_database",
    "games.archive.past": "games.archive.history",
    "games.archive.sheets": "games.archive.spreadsheets",
    "games.archive.sheets.bidless": "games.archive.spreadsheets.scores_only",
    "games.archive.sheets.cells": "games.archive.spreadsheets.cells",
    "games.archive.sheets.dates": "games.archive.spreadsheets.dates",
    "games.archive.sheets.gathering": "games.archive.spreadsheets.splitting_games",
    "games.archive.sheets.grids": "games.archive.spreadsheets.grids",
    "games.archive.sheets.headers": "games.archive.spreadsheets.headers",
    "games.archive.sheets.headings": "games.archive.spreadsheets.headings",
    "games.archive.sheets.marks": "games.archive.spreadsheets.marks",
    "games.archive.sheets.reading": "games.archive.spreadsheets.reading",
    "games.archive.sheets.reckoning": "games.archive.spreadsheets.rows_to_games",
    "games.archive.sheets.remarks": "games.archive.spreadsheets.remarks",
    "games.archive.sheets.scanning": "games.archive.spreadsheets.scanning",
    "games.archive.sheets.scores": "games.archive.spreadsheets.scores",
    "games.archive.sheets.sizes": "games.archive.spreadsheets.sizes",
    "games.archive.sheets.stripes": "games.archive.spreadsheets.columns",
    "games.archive.sheets.tables": "games.archive.spreadsheets.tables",
    "games.archive.sheets.workbooks": "games.archive.spreadsheets.workbooks",
    "games.archive.writing": "games.archive.to_database",
    # The games
    "games.bundles": "games.old_names.bundles",
    "games.commands.company": "games.commands.stand_ins",
    "games.commands.course": "games.commands.endings",
    "games.computer": "games.live.computer_runner",
    "games.models.quick": "games.old_names.quick",
    "games.outlook": "games.stats.record_chase",
    "games.templatetags.shared": "games.old_names.shared",
    "games.views.answers": "games.views.responses",
    "games.views.archive.statistics": "games.views.statistics",
    "games.views.cards.holder": "games.screens.holder",
    "games.views.cards.lobby": "games.screens.lobby",
    "games.views.cards.mixed": "games.screens.mixed",
    "games.views.cards.pile": "games.screens.shithead",
    "games.views.cards.tricks": "games.screens.oh_shit",
    "games.views.choosing": "games.old_names.screens",
    "games.views.grid": "games.screens.sheet",
    "games.views.pad": "games.old_names.screens",
    "games.views.people": "games.views.group_pages",
    "games.views.posted": "games.views.tap_fields",
    "games.views.race": "games.screens.race",
    "games.views.screen": "games.old_names.screens",
    "games.views.screens": "games.views.live_pages",
    "games.views.snapshot": "games.old_names.snapshot",
    "games.words": "games.wording",
}


def _now_in(module: str, *same: str, **renamed: str) -> dict[str, str]:
    return {
        old: f"{module}:{new}" for old, new in ({name: name for name in same} | renamed).items()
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
    "games.archive.history": _now_in("games.archive.history", Logged="LogLine", worth="points_for"),
    "games.archive.importing": _now_in("games.archive.importing", Overtaken="GroupChanged"),
    "games.views.archive.imports": _now_in("games.archive.previews", "MOST_MATCHED"),
    # For `from games.archive.sheets import stripes`, which looks under the package's new name.
    "games.archive.spreadsheets": {
        name: f"games.archive.sheets.{name}:"
        for name in ("bidless", "gathering", "reckoning", "stripes")
    },
    "games.archive.spreadsheets.columns": _now_in(
        "games.archive.spreadsheets.columns", stripes_of="player_columns"
    ),
    "games.archive.spreadsheets.grids": _now_in("games.archive.encodings", "ENCODINGS")
    | _now_in("games.old_names.archive", "decode"),
    "games.archive.spreadsheets.headers": _now_in(
        "games.archive.spreadsheets.headers", Stripe="PlayerColumns"
    ),
    "games.archive.spreadsheets.rows_to_games": _now_in(
        "games.archive.spreadsheets.rows_to_games", reckon="to_game"
    ),
    "games.archive.spreadsheets.splitting_games": _now_in(
        "games.archive.spreadsheets.splitting_games", gather="split_games"
    ),
    "games.archive.spreadsheets.tables": _now_in(
        "games.archive.spreadsheets.tables", Table="ScoreTable"
    ),
    # The games
    "games.bots": _now_in("games.bots", Standing="GameSoFar"),
    "games.bots.advice": _now_in("games.bots", Standing="GameSoFar"),
    "games.commands.change": _now_in("games.queries", "EVENING_ENDS_AFTER"),
    "games.commands.endings": _now_in("games.commands.status", "abandon", "delete", "bring_back")
    | _now_in("games.commands.dealing", "change_cards"),
    "games.commands.phones": _now_in("games.commands.pencil", "make_keeper")
    | _now_in("games.commands.links", "replace_game_link", "replace_group_link"),
    "games.commands.stand_ins": _now_in("games.commands.reactions", "REACTIONS", "react"),
    "games.commands.start": _now_in("games.commands.players", "COMPUTER_NAMES")
    | _now_in("games.old_names.games", "MUST_TRUMP_FROM"),
    "games.commands.undo": _now_in("games.old_names.games", "next_to_undo"),
    "games.forms.group": _now_in("games.forms.past_games", "LARGEST_TOTAL"),
    "games.forms.setup": _now_in("games.old_names.games", "OPTIONS"),
    "games.live": _now_in("games.live.announcements", "Listener", "logger")
    | _now_in("games.live.connections", Presence="Connections")
    | _now_in("games.old_names.games", "Taps", "taps"),
    "games.live.computer_runner": _now_in("games.old_names.games", "STAND_ASIDE", "WITH_COMPUTERS"),
    "games.names": _now_in("games.wording", "listed"),
    "games.rules.errors": _now_in("games.wording", "counted"),
    "games.rules.shithead": _now_in("games.rules.shithead", Table="PublicState"),
    "games.rules.shithead.table": _now_in("games.rules.shithead", Table="PublicState"),
    "games.screens.holder": _now_in("games.old_names.screens", "common"),
    "games.screens.lobby": _now_in("games.old_names.screens", screen="lobby"),
    "games.screens.mixed": _now_in("games.old_names.screens", "unchecked", screen="mixed"),
    "games.screens.oh_shit": _now_in(
        "games.old_names.screens", "felt", "last_trick", screen="tricks"
    ),
    "games.screens.race": _now_in("games.old_names.screens", "race_chart"),
    "games.screens.shithead": _now_in("games.old_names.screens", "last_move", screen="pile"),
    "games.sheet": _now_in("games.old_names.games", "read_game"),
    "games.stats.record_chase": _now_in(
        "games.stats.evenings", "evening_tally", Tally="EveningTally"
    ),
    "games.stats.standings": _now_in("games.stats.standings", Standing="LeaderboardRow")
    | _now_in("games.days", "day_of"),
    "games.templatetags.cards": _now_in(
        "games.old_names.games", "HATS", "LEFT", "MIDDLE", "RIGHT", "PIPS"
    ),
    "games.templatetags.table": _now_in("games.old_names.games", "ICONS"),
    "games.views.access": _now_in("games.views.access", game_to_show="game_to_read")
    | _now_in("games.old_names.games", "REVISIONS_AND_GRANTS"),
    "games.views.home": _now_in("games.queries", "players_of", "with_seats")
    | _now_in("games.old_names.games", "groups_of"),
    "games.views.statistics": _now_in("games.stats.profile", "Held"),
}

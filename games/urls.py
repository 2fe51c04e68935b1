from django.urls import URLPattern, URLResolver, include, path

from games.views import books, dialogs, home, links, manual, people, screens, sharing, taps

game: list[URLPattern | URLResolver] = [
    path("sheet", screens.sheet, name="sheet"),
    path("board", screens.board, name="board"),
    # Taps
    path("bids", taps.bids, name="bids"),
    path("tricks", taps.tricks, name="tricks"),
    path("score", taps.score, name="score"),
    path("trump", taps.trump, name="trump"),
    path("undo", taps.undo, name="undo"),
    path("misdeal", taps.misdeal, name="misdeal"),
    path("correct", taps.correct_bids, name="correct-bids"),
    path("cards", taps.cards, name="cards"),
    path("abandon", taps.abandon, name="abandon"),
    path("delete", taps.delete, name="delete"),
    path("bring-back", taps.bring_back, name="bring-back"),
    path("claim", taps.claim, name="claim"),
    path("answer", taps.answer, name="answer"),
    path("withdraw", taps.withdraw, name="withdraw"),
    path("pencil", taps.pencil, name="pencil"),
    path("again", home.again, name="again"),
    # Dialogs
    path("menu", dialogs.menu, name="menu"),
    path("hands/<int:hand_number>", dialogs.correction, name="correction"),
    path("ending", dialogs.ending, name="ending"),
    path("seats", dialogs.seats, name="seats"),
    path("log", dialogs.log, name="log"),
    path("waiting", dialogs.waiting, name="waiting"),
    path("invite", sharing.invite, name="invite"),
    path("share", sharing.share_result, name="share"),
    path("", include("games.views.cards.urls")),
]

group: list[URLPattern | URLResolver] = [
    path("board", screens.group_board, name="group-board"),
    path("records", books.records, name="records"),
    path("records/remember", books.remember, name="remember"),
    path("history", books.history, name="history"),
    path("players", people.players, name="players"),
    path("players/<int:player_id>/edit", people.edit_player, name="edit-player"),
    path("players/unmerge", people.unmerge, name="unmerge"),
    path("links", sharing.group_links, name="links"),
    path("more", people.more, name="more"),
    path("settings", people.settings, name="settings"),
    path("log", people.log, name="group-log"),
    path("", include("games.views.archive.urls")),
]

urlpatterns = [
    path("games/<int:game_id>", screens.table, name="game"),
    path("games/<int:game_id>/", include(game)),
    path("groups/<int:group_id>", home.group, name="group"),
    path("groups/<int:group_id>/", include(group)),
    path("", home.home, name="home"),
    path("new", home.new, name="new"),
    path("k/<slug:secret>", links.keeper, name="keeper-link"),
    path("w/<slug:secret>", links.watch, name="watch-link"),
    path("j/<slug:secret>", links.join, name="join-link"),
    path("s/<slug:secret>", links.seat, name="seat-link"),
    path("r/<slug:secret>", links.result, name="result-link"),
    path("rules", manual.rules, name="rules"),
    path("rules/shithead", manual.shithead_rules, name="shithead-rules"),
    path("far-away", manual.far_away, name="far-away"),
    path("manifest.json", manual.manifest, name="manifest"),
]

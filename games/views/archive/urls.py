"""Below groups/<id>/."""

from django.urls import path, re_path

from games.views.archive import exports, imports, statistics

urlpatterns = [
    path("import", imports.start, name="import"),
    path("import/<int:import_id>", imports.file, name="import-file"),
    path("import/<int:import_id>/undo", imports.undo, name="import-undo"),
    re_path(r"^export\.(?P<form>json|csv)$", exports.export, name="export"),
    path("leaderboard", statistics.leaderboard, name="leaderboard"),
    path("players/<int:player_id>", statistics.player, name="player"),
    path("evenings", statistics.evenings, name="evenings"),
    path("evenings/<int:game_id>", statistics.evening, name="evening"),
    path("records/shithead", statistics.shithead_records, name="shithead-records"),
]

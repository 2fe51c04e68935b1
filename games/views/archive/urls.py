"""Below groups/<id>/."""

from django.urls import path, re_path

from games.views.archive import exports, imports

urlpatterns = [
    path("import", imports.start, name="import"),
    path("import/<int:import_id>", imports.file, name="import-file"),
    path("import/<int:import_id>/undo", imports.undo, name="import-undo"),
    re_path(r"^export\.(?P<form>json|csv)$", exports.export, name="export"),
]

"""Static files that are written in parts and served whole, to spare a phone the requests."""

from collections.abc import Iterator
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

LIVE_PARTS = (
    *("basics", "messages", "settling", "queue", "controls"),
    *("morph", "updates", "dialogs", "start"),
)
BUNDLES = {
    "games/live.js": [f"games/live/{part}.js" for part in LIVE_PARTS],
    "games/live.css": ["games/app.css", "games/table.css"],
}


class BundlingStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def post_process(self, paths: dict[str, Any], *args: Any, **kwargs: Any) -> Iterator[Any]:
        for name, parts in BUNDLES.items():
            self.delete(name)
            self.save(name, ContentFile(b"\n".join(map(self._read, parts))))
        bundled = {name: (self, name) for name in BUNDLES}
        yield from super().post_process(paths | bundled, *args, **kwargs)

    def _read(self, name: str) -> bytes:
        with self.open(name) as file:
            return bytes(file.read())

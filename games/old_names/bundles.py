"""Release 1.0 joined static files into bundles. These name the files that do each one's work."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from games.static_files import ModuleStorage

_STATIC = Path(__file__).parent.parent / "static"


def _files(pattern: str) -> list[str]:
    return sorted(path.relative_to(_STATIC).as_posix() for path in _STATIC.glob(pattern))


BUNDLES = {
    "games/live.js": _files("games/js/*.js") + _files("games/js/live/*.js"),
    "games/live.css": ["games/css/app.css", *_files("games/css/live/*.css")],
}
LIVE_PARTS = tuple(Path(name).stem for name in _files("games/js/live/*.js"))


class BundlingStorage(ModuleStorage):
    def post_process(self, paths: dict[str, Any], *args: Any, **kwargs: Any) -> Iterator[Any]:
        yield from super().post_process(paths, *args, **kwargs)

"""Static files under hashed names, which the scripts' imports follow."""

import re
from collections.abc import Callable
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

Converter = Callable[[re.Match[str]], str]


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # A pass may settle only one link in a chain of imports. A cycle never settles, and fails.
    max_post_process_passes = 20

    def url_converter(self, name: str, *args: Any, **kwargs: Any) -> Converter:
        # The comments in htmx's extensions import files that don't exist.
        if name.startswith("django_htmx"):
            return lambda match: match[0]
        converter: Converter = super().url_converter(name, *args, **kwargs)
        return converter

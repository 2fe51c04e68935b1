"""Static files under hashed names, which the scripts' imports follow."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Django's own patterns for modules also match the words "import" and "export" in comments.
    patterns = (
        (
            "games/js/*.js",
            (
                (
                    r'(?P<matched>(?P<start>(?<![^\n])import [^;"]*|\bimport\()"(?P<url>[^"]+)")',
                    '%(start)s"%(url)s"',
                ),
            ),
        ),
    )
    # A pass may settle only one link in a chain of imports. A cycle never settles, and fails.
    max_post_process_passes = 20

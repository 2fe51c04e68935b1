"""Static files under hashed names, which the scripts' imports and the styles' pictures follow."""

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
        ("games/css/*.css", (r'(?P<matched>url\("(?P<url>[^"]+)"\))',)),
    )
    # A pass may settle only one link in a chain of imports. A cycle never settles, and fails.
    max_post_process_passes = 20

"""What release 1.0 had for imports and exports, and the app has no use for."""

from games.archive.encodings import text_of


def decode(data: bytes, encoding: str = "") -> str:
    return text_of(data, encoding)[0]

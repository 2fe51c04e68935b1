"""The XML files inside an xlsx workbook, read tag by tag and within limits.

openpyxl builds whole rows, string tables and style sheets before its caller can count anything,
and for a small file that can take gigabytes.
"""

import io
import posixpath
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from games.archive.refusals import Unreadable

MOST_UNPACKED_MB = 100
MOST_TAGS = 10_000_000
LONGEST_TAG = 2**21  # bytes
MOST_DEPTH = 100
MOST_TAG_NAMES = 5000
_AT_A_TIME = 2**16

Attributes = dict[str, str]


def too_many(most: int, what: str) -> Unreadable:
    return Unreadable(f"This workbook has more than the limit of {most:,} {what}.")


class Package:
    def __init__(self, data: bytes) -> None:
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        self.unread = {part.filename: part for part in self.zip.infolist()}
        # zipfile stops at the size that a part declares, so a false one gains nothing.
        self.unpacked_bytes = sum(part.file_size for part in self.zip.infolist())
        self.tags = 0

    def links(self, name: str) -> dict[str, tuple[str, str]]:
        """The parts that this one refers to, by id: each one's kind and name."""
        folder, file = posixpath.split(name)
        found = {}

        def note(tag: str, said: Attributes) -> None:
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, said["Target"])).lstrip("/")
                found[said["Id"]] = said["Type"].rpartition("/")[2], target

        self.read(posixpath.join(folder, "_rels", f"{file}.rels"), note)
        return found

    def read(
        self,
        name: str,
        on_start: Callable[[str, Attributes], None],
        on_end: Callable[[str], None] = lambda tag: None,
        on_text: Callable[[str], object] | None = None,
    ) -> None:
        """Tags come without their namespace. A part can be read only once."""
        entry = self.unread.pop(name)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("zipfile unpacks other kinds without a limit")
        self._count_tags(entry)
        open_tags: list[str] = []

        def start(tag: str, said: Attributes) -> None:
            if ":" in tag:
                tag = tag.rpartition(":")[2]
            open_tags.append(tag)
            on_start(tag, said)

        def refuse_entities(*_: object) -> None:
            raise ValueError("a workbook has no DOCTYPE")

        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: on_end(open_tags.pop())
        parser.CharacterDataHandler = on_text
        parser.StartDoctypeDeclHandler = refuse_entities
        fed = 0
        with self.zip.open(entry) as part:
            while some := part.read(_AT_A_TIME):
                parser.Parse(some)
                fed += len(some)
                if (
                    len(open_tags) > MOST_DEPTH
                    or len(names) > MOST_TAG_NAMES
                    or fed - parser.CurrentByteIndex > LONGEST_TAG
                ):
                    raise ValueError("no spreadsheet writes such XML")
        parser.Parse(b"", True)

    def _count_tags(self, entry: zipfile.ZipInfo) -> None:
        """Beforehand, since counting is far faster than parsing."""
        with self.zip.open(entry) as part:
            while some := part.read(_AT_A_TIME):
                self.tags += some.count(b"<") - some.count(b"</")
        if self.tags > MOST_TAGS:
            raise too_many(MOST_TAGS, "XML tags")

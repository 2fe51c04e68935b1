"""A phone's end of the event stream."""

import queue
import threading
from contextlib import suppress

import httpx


class Stream:
    def __init__(self, phone, path):
        self.response = phone.http.send(phone.http.build_request("GET", path), stream=True)
        self.events = queue.Queue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self):
        with suppress(httpx.TransportError):
            for line in self.response.iter_lines():
                if line.startswith("event:"):
                    name = line.removeprefix("event: ")
                elif line.startswith("data:"):
                    self.events.put((name, line.removeprefix("data:").strip()))
        self.events.put(("end", ""))

    def next(self, wanted):
        """The data of the next event of this kind, or of "end" when the server hangs up."""
        while (event := self.events.get(timeout=30))[0] != wanted:
            assert event[0] != "end", f"The stream ended before any {wanted}."
        return event[1]


def listen(phone, game):
    stream = Stream(phone, phone.look(game).attribute("stream"))
    assert stream.next("revision") == "0"
    return stream

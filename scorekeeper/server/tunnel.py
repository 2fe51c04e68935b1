"""`serve --share`: a public address for the evening, from an installed `cloudflared`."""

import logging
import re
import shutil
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future

from django.core.management import CommandError

logger = logging.getLogger(__name__)

DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
# Its errors name the service that gives addresses out.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com")
PATIENCE_SECONDS = 30


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise CommandError(f"--share needs the program cloudflared, so install it from {DOWNLOADS}.")


class Tunnel:
    def __init__(self, program: str, origin: str, closed: Callable[[], None]) -> None:
        """`closed` is called once its address has stopped working, for whatever reason."""
        self.closed = closed
        self.wanted = True
        self.address: Future[str] = Future()
        try:
            self.process = subprocess.Popen(
                [program, "tunnel", "--no-autoupdate", "--url", origin],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
        except OSError as error:
            raise CommandError(f"Can’t run {program}: {str(error.strerror).lower()}.") from None
        threading.Thread(target=self.read_output, name="tunnel", daemon=True).start()

    def wait_for_address(self) -> str:
        try:
            return self.address.result(PATIENCE_SECONDS)
        except TimeoutError:
            raise no_address(f"none came in {PATIENCE_SECONDS} s") from None

    def read_output(self) -> None:
        """To its end, or a full pipe would stall it. None is passed on: it quotes links."""
        last_words = "it said nothing"
        for line in self.process.stdout or ():
            last_words = line.strip() or last_words
            if not self.address.done() and (found := ADDRESS.search(line)):
                self.address.set_result(found[0])
        if not self.address.done():
            self.address.set_exception(no_address(last_words))
        elif self.wanted:
            self.closed()
            logger.warning("The tunnel has closed. Start again for a new one; the Wi-Fi plays on.")

    def close(self) -> None:
        self.wanted = False
        # Asked politely, it waits half a minute for open requests.
        self.process.kill()
        self.closed()


def no_address(reason: str) -> CommandError:
    return CommandError(
        f"cloudflared gave no address ({reason}), so check the internet or leave out --share."
    )

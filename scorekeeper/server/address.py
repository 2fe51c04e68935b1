"""Where the app can be reached, as `serve` prints it and `links` recalls it."""

import json
import socket
from dataclasses import asdict, dataclass

from django.urls import reverse

from games import addresses
from scorekeeper.storage import data_dir

DEFAULT_PORT = 8000


@dataclass(frozen=True)
class ServedAddress:
    host: str = "0.0.0.0"
    port: int = DEFAULT_PORT
    public_url: str = ""

    @property
    def wifi(self) -> str | None:
        return addresses.wifi_origin(self.host, self.port)

    @property
    def by_name(self) -> str | None:
        """What most computers answer to on a home network, whatever number the router gave them."""
        name = socket.gethostname().partition(".")[0].lower()
        if self.wifi and self.host in addresses.EVERY_INTERFACE and name != "localhost":
            return addresses.http_origin(f"{name}.local", self.port)
        return None

    @property
    def loopback(self) -> str:
        everywhere = self.host in addresses.EVERY_INTERFACE
        return addresses.http_origin("127.0.0.1" if everywhere else self.host, self.port)

    @property
    def local(self) -> str:
        everywhere = self.host in addresses.EVERY_INTERFACE
        return addresses.http_origin("localhost" if everywhere else self.host, self.port)

    @property
    def origin(self) -> str:
        return self.public_url or self.wifi or self.local

    def link(self, route: str, secret: str) -> str:
        return self.origin + reverse(route, args=[secret])

    def remember(self) -> None:
        data_dir.path("last-served.json").write_text(json.dumps(asdict(self)))

    @classmethod
    def last_served(cls) -> "ServedAddress":
        try:
            return cls(**json.loads(data_dir.path("last-served.json").read_text()))
        except (OSError, ValueError, TypeError):
            return cls()

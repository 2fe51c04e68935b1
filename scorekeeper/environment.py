"""Settings as a host types them into the environment or after a flag."""

import os
import re
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def number(name: str, default: int) -> int:
    typed = text(name).replace(",", "") or str(default)
    if not (typed.isdecimal() and len(typed) < 15 and int(typed) > 0):
        raise ImproperlyConfigured(f"{name} must be a whole number above 0, not “{text(name)}”.")
    return int(typed)


def factor(name: str) -> float:
    typed = text(name).replace(",", ".") or "1"
    if not re.fullmatch(r"\d{1,2}\.?\d*|\.\d+", typed) or float(typed) > 10:
        raise ImproperlyConfigured(f"{name} must be a number from 0 to 10, not “{text(name)}”.")
    return float(typed)


def switch(name: str) -> bool:
    typed = text(name).lower()
    if typed in ("1", "true", "yes", "on"):
        return True
    if typed in ("", "0", "false", "no", "off"):
        return False
    raise ImproperlyConfigured(f"{name} must be 1 or 0, not “{text(name)}”.")


def public_url(typed: str, place: str) -> str:
    """The origin as a browser will spell it, since CSRF protection compares the two."""
    if not typed:
        return ""
    try:
        url = urlsplit(typed.strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        host = ""
    if not host or " " in host or url.scheme not in ("http", "https") or url.username:
        raise ImproperlyConfigured(f"{place} must look like https://cards.example.org.")
    if url.path.strip("/") or url.query or url.fragment:
        raise ImproperlyConfigured(f"{place} must end after the host name or port, with no path.")
    origin = f"{url.scheme}://[{host}]" if ":" in host else f"{url.scheme}://{host}"
    usual_port = 443 if url.scheme == "https" else 80
    return origin if port in (None, usual_port) else f"{origin}:{port}"


def postgres(name: str) -> dict[str, Any] | None:
    if not (url := text(name)):
        return None
    try:
        database = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql" or not database["NAME"]:
        # The value isn't repeated, as it may hold a password.
        raise ImproperlyConfigured(f"{name} must look like postgres://user:password@host/database.")
    # A database that has vanished without a word must not hold a request for minutes.
    patience = {"connect_timeout": 5, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
    options: Any = database.get("OPTIONS", {})
    return database | {"OPTIONS": patience | options}

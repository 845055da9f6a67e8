"""What a Redis URL says. docs/redis.md has the forms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

Host = tuple[str, int]
"""Port 0 marks the path of a Unix socket."""
Kind = Literal["single", "sentinel", "cluster"]

_SCHEMES: dict[str, Kind] = {
    "redis": "single",
    "rediss": "single",
    "unix": "single",
    "redis+sentinel": "sentinel",
    "rediss+sentinel": "sentinel",
    "redis+cluster": "cluster",
    "rediss+cluster": "cluster",
}
_TLS_PARAMETERS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs")
_SENTINEL_PARAMETERS = ("sentinel_username", "sentinel_password")
_HOST = re.compile(r"(?:\[([0-9a-fA-F:.]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")


@dataclass(frozen=True)
class Address:
    kind: Kind
    hosts: tuple[Host, ...]
    name: str
    """Of the primary that the Sentinels watch."""
    tls: bool
    options: Mapping[str, Any] = field(repr=False)
    """redis-py's arguments for a connection to the data."""
    guide_options: Mapping[str, Any] = field(repr=False)
    """The same for `hosts`, which may only say where the data is."""


def shown(url: str) -> str:
    """Without its passwords, even if it is malformed."""
    scheme, rest = re.split(r"(?<=://)|^(?![\w+]+://)", url, maxsplit=1)
    if "@" in rest.partition("?")[2]:
        return f"{scheme}..."
    return scheme + rest.rpartition("@")[2].partition("?")[0]


def parse(url: str) -> Address:
    """Raises a `ValueError` that names the fault, and quotes nothing that may be a password."""
    scheme, separator, rest = url.partition("://")
    scheme = scheme.lower()
    if not separator or scheme not in _SCHEMES:
        raise ValueError(f"it must start with one of {', '.join(f'{s}://' for s in _SCHEMES)}")
    kind, tls = _SCHEMES[scheme], scheme.startswith("rediss")
    authority = re.split(r"[/?#]", rest)[0]
    login, _, hosts = authority.rpartition("@")
    parts = urlsplit("//" + rest.removeprefix(authority))
    query = _parameters(parts.query, kind, tls=tls)
    username, _, password = map(unquote, login.partition(":"))

    if scheme == "unix":
        if hosts or not parts.path:
            raise ValueError("a socket's path is absolute, as in unix:///run/redis.sock")
        found, path = [(unquote(parts.path, errors="surrogateescape"), 0)], []
    else:
        found, path = _hosts(hosts, kind), [part for part in parts.path.split("/") if part]
    if kind == "sentinel" and not path:
        raise ValueError("the primary's name must follow the Sentinels, as in host:26379/name")
    name = unquote(path.pop(0)) if kind == "sentinel" else ""

    secure = {key: query[key] for key in _TLS_PARAMETERS if key in query}
    options = {
        "username": username or query.get("username"),
        "password": password or query.get("password"),
        "db": _database("/".join(path) or query.get("db", "0"), kind),
        **secure,
    }
    sentinel = {key.removeprefix("sentinel_"): query.get(key) for key in _SENTINEL_PARAMETERS}
    guide_options = {**sentinel, **secure} if kind == "sentinel" else options
    return Address(kind, tuple(found), name, tls, options, guide_options)


def _parameters(text: str, kind: Kind, *, tls: bool) -> dict[str, str]:
    known = ["db", "username", "password"]
    known += _TLS_PARAMETERS if tls else ()
    known += _SENTINEL_PARAMETERS if kind == "sentinel" else ()
    query = dict(parse_qsl(text))
    if not query.keys() <= set(known):
        raise ValueError(f"the only parameters of this scheme are {', '.join(known)}")
    if query.get("ssl_cert_reqs", "none") not in ("none", "required"):
        raise ValueError("ssl_cert_reqs is required or none")
    return query


def _hosts(text: str, kind: Kind) -> list[Host]:
    hosts = []
    for each in text.split(","):
        match = _HOST.fullmatch(each)
        port = int(match[3]) if match and match[3] else 26379 if kind == "sentinel" else 6379
        if match is None or not 0 < port < 65536:
            raise ValueError("a host is name:port, and / ? # in a password are percent-encoded")
        hosts.append((match[1] or match[2], port))
    if kind == "single" and len(hosts) > 1:
        raise ValueError("several hosts need redis+sentinel:// or redis+cluster://")
    return hosts


def _database(text: str, kind: Kind) -> int:
    if not (text.isascii() and text.isdigit()):
        raise ValueError("the database is a number")
    if kind == "cluster" and int(text):
        raise ValueError("a Cluster has only database 0")
    return int(text)

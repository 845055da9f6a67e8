"""The names of keys, and the ids that place them. All of this is stored format.

An id's first character names one of 16 partitions, and is the hash tag of every key that belongs
to it. So a game's log, its due time and its index entries share a slot on Redis Cluster.
"""

import re
import secrets

PARTITIONS = "0123456789abcdef"

CHANGES_CHANNEL = "cardtable:news"
"""Revocations, which every process hears. Release 1.0 tells of its appends here too."""
DUE_CHANNEL = "cardtable:due"

HOME = "0"
"""The partition of the few keys that belong to no game and no player."""
WORKER_ALIVE = "cardtable:{0}:worker-alive"
TIME = "cardtable:{0}:time"
METRICS = "cardtable:{0}:metrics"
JOURNAL = "cardtable:{0}:admin-log"
JOURNAL_ORDER = "cardtable:{0}:admin-log:order"
PROCESSES = "cardtable:{0}:processes"
SIGN_UP_CODE = "cardtable:{0}:sign-up-code"
REVIEWS_DUE = "cardtable:{0}:reviews"
REVIEWS_ASKERS = "cardtable:{0}:reviews:askers"
REVIEWS_TRIES = "cardtable:{0}:reviews:tries"

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_ID = re.compile(f"[{PARTITIONS}][{_ALPHABET}]{{12,21}}")


def new_game_id() -> str:
    """109 random bits: an unlisted game is protected by its id alone."""
    return secrets.choice(PARTITIONS) + random_text(21)


def new_player_id() -> str:
    """Short, because every event names its player. It is no secret."""
    return secrets.choice(PARTITIONS) + random_text(12)


def random_text(length: int) -> str:
    return as_text(secrets.token_bytes(length))


def as_text(data: bytes) -> str:
    """A character for five bits of each byte."""
    return "".join([_ALPHABET[byte % 32] for byte in data])


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def channel(subject: str) -> str:
    """The shard channel of a game or a player."""
    return _key(subject, f"news:{subject}")


def log(game_id: str) -> str:
    return _key(game_id, f"log:{game_id}")


def draft(game_id: str) -> str:
    """A packed log that is being checked, before it replaces the stream."""
    return _key(game_id, f"draft:{game_id}")


def summary(game_id: str) -> str:
    return _key(game_id, f"summary:{game_id}")


def deleted(game_id: str) -> str:
    return _key(game_id, f"deleted:{game_id}")


def rematch(game_id: str) -> str:
    return _key(game_id, f"rematch:{game_id}")


def review(game_id: str) -> str:
    return _key(game_id, f"review:{game_id}")


def imported(game_id: str) -> str:
    return _key(game_id, f"imported:{game_id}")


def staged(game_id: str, attempt: str) -> str:
    """A log that is being imported."""
    return _key(game_id, f"staged:{game_id}:{attempt}")


def receipt(game_id: str, request: str) -> str:
    return _key(game_id, f"receipt:{game_id}:{request}")


def chat(game_id: str) -> str:
    return _key(game_id, f"chat:{game_id}")


def chat_receipt(game_id: str, request: str) -> str:
    return _key(game_id, f"chat-receipt:{game_id}:{request}")


def chat_authors(partition: str) -> str:
    return _key(partition, "chat-authors")


def club(club_id: str) -> str:
    return _key(club_id, f"club:{club_id}")


def club_receipt(club_id: str, request: str) -> str:
    return _key(club_id, f"club-receipt:{club_id}:{request}")


def clubs_of(player_id: str) -> str:
    return _key(player_id, f"clubs:{player_id}")


def followers(partition: str, process: str) -> str:
    return _key(partition, f"followers:{process}")


def following_processes(partition: str) -> str:
    return _key(partition, "followers")


def due(partition: str) -> str:
    return _key(partition, "due")


def outbox(partition: str) -> str:
    return _key(partition, "outbox")


def index(partition: str, name: str) -> str:
    return _key(partition, f"index:{name}")


def player(player_id: str) -> str:
    return _key(player_id, f"player:{player_id}")


def account(player_id: str) -> str:
    return _key(player_id, f"account:{player_id}")


def online_bots(partition: str) -> str:
    return _key(partition, "online-bots")


def notices(player_id: str) -> str:
    return _key(player_id, f"notices:{player_id}")


def claim(player_id: str, request: str) -> str:
    return _key(player_id, f"claim:{request}")


def results(player_id: str) -> str:
    return _key(player_id, f"results:{player_id}")


def record(player_id: str) -> str:
    return _key(player_id, f"record:{player_id}")


def club_counted(club_id: str) -> str:
    return _key(club_id, f"club-counted:{club_id}")


def club_results(club_id: str, game: str) -> str:
    return _key(club_id, f"club-results:{club_id}:{game}")


def club_totals(club_id: str, game: str) -> str:
    return _key(club_id, f"club-totals:{club_id}:{game}")


def usage(partition: str, day: int) -> str:
    return _key(partition, f"usage:{day}")


def heartbeats(partition: str) -> str:
    return _key(partition, "heartbeats")


def outages(partition: str) -> str:
    return _key(partition, "outages")


def fence(partition: str) -> str:
    return _key(partition, "fence")


def pattern(partition: str, glob: str) -> str:
    """For SCAN. The partition `?` is any."""
    return _key(partition, glob)


def parts(key: str) -> tuple[str, str | None]:
    """A key's kind, and the first id in its name."""
    kind, *rest = key.partition("}:")[2].split(":")
    return kind, next(filter(is_id, rest), None)


def _key(owner: str, name: str) -> str:
    return f"cardtable:{{{owner[0]}}}:{name}"

"""The query parameters of requests."""

from collections.abc import Mapping
from typing import Any, get_args

from marshmallow import ValidationError, fields, validate

from service.api.schemas.bodies import MOST_SEATS
from service.api.schemas.derived import MOST_SEQ
from service.api.schemas.fields import between
from service.api.schemas.loading import Strict
from service.app.notices.reading import CURSOR
from service.app.streaming.messages import Topic
from service.app.streaming.streams import Wants
from service.app.streaming.views import MOST_WAIT_SECONDS
from service.app.vocabulary import GAMES, Status


def _described(description: str, default: object = None) -> dict[str, Any]:
    return {"load_default": default, "allow_none": False, "metadata": {"description": description}}


def _number(description: str, lowest: int, highest: int, default: int | None = None) -> Any:
    return fields.Integer(validate=between(lowest, highest), **_described(description, default))


def _wait(description: str) -> fields.Float:
    most = f" More than {MOST_WAIT_SECONDS} gives {MOST_WAIT_SECONDS}."
    return fields.Float(validate=between(0, MOST_SEQ), **_described(description + most, 0))


def _limit(things: str, most: int, default: int) -> fields.Integer:
    return fields.Integer(
        validate=between(1, MOST_SEQ),
        post_load=[lambda wanted: min(wanted, most)],
        **_described(f"{things} a page. More than {most:,} gives {most:,}.", default),
    )


def _command() -> fields.String:
    return fields.String(
        **_described(
            "The `command` of the last event that you have. With it, the server can tell if it "
            "has lost that event in a failover, and resets you."
        )
    )


def _text() -> fields.Boolean:
    return fields.Boolean(**_described("Add `text` to each event: a sentence.", default=False))


NO_QUERY = Strict()
_NO_TOPICS: frozenset[Topic] = frozenset()


class PageQuery(Strict):
    cursor = fields.String(
        validate=validate.Regexp(r"^[0-9]{13}-[0-9a-z]+$", error="Must be the `next` of a page."),
        **_described("The `next` of the page before."),
    )
    limit = _limit("Games", 100, default=50)


class ListQuery(PageQuery):
    status = fields.String(validate=validate.OneOf(get_args(Status)), **_described("Only these."))
    game = fields.String(validate=validate.OneOf(GAMES), **_described("Only these."))


class MyGamesQuery(PageQuery):
    waiting = fields.Boolean(**_described("Only the games that wait for you.", default=False))
    live = fields.Boolean(
        **_described("Only your games that have not ended. It overrules `left`.", default=False)
    )
    left = fields.Boolean(
        **_described("Also those that you left or were removed from.", default=False)
    )


class BotsQuery(Strict):
    cursor = fields.String(
        validate=validate.Regexp(r"^[0-9a-z]{1,64}$", error="Must be the `next` of a page."),
        **_described("The `next` of the page before."),
    )
    limit = _limit("Bots", 100, default=100)


class ViewQuery(Strict):
    at = _number("What you could see just after this event.", 1, MOST_SEQ)
    wait = _wait("Answer once the game waits for you or has ended, or after this many seconds.")


class LeaveQuery(Strict):
    player = fields.String(**_described("For the host: which of two partners. By default, both."))


class MoveQuery(Strict):
    dry_run = fields.Boolean(**_described("Judge the move, and store nothing.", default=False))


class EventsQuery(Strict):
    after = _number("The `seq` of the last event that you have.", 0, MOST_SEQ, default=0)
    command = _command()
    limit = _limit("Events", 1000, default=1000)
    wait = _wait("If there is no event yet, wait this many seconds for one.")
    text = _text()


class _Topics(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        names = super()._deserialize(value, attr, data, **kwargs).split(",")
        topics = frozenset(filter(None, map(str.strip, names)))
        if not topics.issubset(get_args(Topic)):
            raise ValidationError(f"Must be any of {', '.join(get_args(Topic))}.")
        return topics


class StreamQuery(Strict):
    with_ = _Topics(
        data_key="with",
        **_described(
            "Any of `chat`, `presence` and `rematch`, with commas between. The stream then also "
            "has those messages, and stays open after the game's end."
        ),
    )
    after = _number("Resume after this `seq`. `Last-Event-ID` comes first.", 0, MOST_SEQ)
    command = _command()
    views = fields.Boolean(**_described("Add the view to each frame.", default=False))
    text = _text()


def wants_of(query: Mapping[str, Any]) -> Wants:
    """From a loaded `StreamQuery`, or a socket's `follow`."""
    return Wants(query["views"], query["text"], query["with_"] or _NO_TOPICS)


class ReplayQuery(Strict):
    after = _number("The `seq` of the last frame that you have.", 0, MOST_SEQ, default=0)
    limit = _limit("Frames", 500, default=200)
    seat = _number("In finished rounds, show only what this seat saw.", 0, MOST_SEATS - 1)
    text = _text()


def _notice_cursor() -> fields.String:
    return fields.String(
        validate=validate.Regexp(CURSOR, error="Must be `now`, or the id of a notice."),
        **_described(
            "The `id` of the last notice that you have, or `now` for those to come. Without it, "
            "reading starts at the oldest that is kept."
        ),
    )


class NoticesQuery(Strict):
    after = _notice_cursor()
    wait = _wait("If there is no notice yet, wait this many seconds for one.")


class NoticeStreamQuery(Strict):
    after = _notice_cursor()
    ticket = fields.String(**_described("From `POST /v1/players/me/tickets`, in place of a token."))

"""Errors as RFC 9457 problem documents."""

import logging
from enum import StrEnum
from http import HTTPStatus

import msgspec
from flask import Flask, Response, request
from msgspec import UNSET, Struct, UnsetType
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from service.app import errors
from service.app.errors import ErrorCode
from service.app.json_text import as_ascii
from service.app.runtime import readiness
from service.app.vocabulary import Forbidden, Invalid, Missing, Problem, Refusal, Unavailable

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"


class Malformed(Problem):
    """The body cannot be read."""


class TooLarge(Problem):
    pass


class ProblemDocument(Struct, frozen=True):
    """An error. `code` is stable, and `detail` is a sentence that a player could read. A 422 names
    its `field` as a dotted path.
    """

    type: str
    title: str
    status: int
    code: str
    detail: str
    field: str | UnsetType = UNSET


_STATUSES: dict[type[Problem], int] = {
    Malformed: 400,
    errors.Unauthorized: 401,
    Forbidden: 403,
    Missing: 404,
    Refusal: 409,
    TooLarge: 413,
    errors.OverLimit: 429,
    errors.NotReady: 503,
}


def install(app: Flask) -> None:
    app.register_error_handler(Exception, respond)


def respond(error: Exception) -> Response:
    document = _routing_error(error) if isinstance(error, HTTPException) else describe(error)
    data = as_ascii(msgspec.json.encode(document))
    response = Response(data, document.status, content_type=MEDIA_TYPE)
    if seconds := retry_after(error, document.status):
        response.headers["Retry-After"] = str(seconds)
    if document.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = _allowed(error)
    return response


def describe(error: Exception) -> ProblemDocument:
    """For any transport. It logs what the caller did not cause."""
    match error:
        case errors.KeyReused():
            return _document(422, error.code, error.detail, field="Idempotency-Key")
        case Problem():
            return _document(_STATUSES[type(error)], error.code, error.detail)
        case Invalid():
            return _document(422, ErrorCode.INVALID_FIELD, str(error), field=error.field)
        case Unavailable():
            logger.warning("unavailable: %s", error)
            detail = (
                f"{readiness.explanation(error)} Send the request again, with the same "
                "Idempotency-Key if it had one."
            )
            return _document(503, ErrorCode.UNAVAILABLE, detail)
    logger.error("request failed", exc_info=error)
    if isinstance(error, errors.Damaged):
        detail = f"This game's stored log is damaged at event {error.seq}. Tell the operator."
        return _document(500, ErrorCode.GAME_DAMAGED, detail)
    return _document(500, ErrorCode.INTERNAL_ERROR, "The server failed. Its log has the cause.")


def retry_after(error: Exception, status: int) -> int | None:
    if isinstance(error, errors.OverLimit):
        return error.retry_after
    return 1 if status == 503 else None


def _routing_error(error: HTTPException) -> ProblemDocument:
    if isinstance(error, MethodNotAllowed):
        detail = f"This route takes {_allowed(error)}, not {request.method}."
        return _document(405, ErrorCode.METHOD_NOT_ALLOWED, detail)
    if error.code == 404:
        detail = f"There is no such route. {request.script_root}/docs lists them all."
        return _document(404, ErrorCode.NO_SUCH_ROUTE, detail)
    return _document(error.code or 400, ErrorCode.BAD_REQUEST, error.description or error.name)


def _allowed(error: MethodNotAllowed) -> str:
    return ", ".join(sorted(error.valid_methods or ()))


def _document(status: int, code: StrEnum, detail: str, field: str | None = None) -> ProblemDocument:
    named = UNSET if field is None else _printable(field)
    title = HTTPStatus(status).phrase
    return ProblemDocument("about:blank", title, status, code, _printable(detail), named)


def _printable(text: str) -> str:
    """A misspelt field is echoed, and may be long or hold half a surrogate pair."""
    return text[:600].encode(errors="replace").decode()

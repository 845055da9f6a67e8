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
    match error:
        case errors.KeyReused():
            return _document(422, error.code, error.detail, field="Idempotency-Key")
        case Problem():
            retry_after = error.retry_after if isinstance(error, errors.OverLimit) else 1
            return _document(_STATUSES[type(error)], error.code, error.detail, wait=retry_after)
        case Invalid():
            return _document(422, ErrorCode.INVALID_FIELD, str(error), field=error.field)
        case Unavailable():
            logger.warning("unavailable: %s", error)
            detail = (
                f"{readiness.explanation(error)} Send the request again, with the same "
                "Idempotency-Key if it had one."
            )
            return _document(503, ErrorCode.UNAVAILABLE, detail)
        case HTTPException():
            return _routing_error(error)
    logger.error("request failed", exc_info=error)
    if isinstance(error, errors.Damaged):
        detail = f"This game's stored log is damaged at event {error.seq}. Tell the operator."
        return _document(500, ErrorCode.GAME_DAMAGED, detail)
    return _document(500, ErrorCode.INTERNAL_ERROR, "The server failed. Its log has the cause.")


def _routing_error(error: HTTPException) -> Response:
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        detail = f"This route takes {allowed}, not {request.method}."
        response = _document(405, ErrorCode.METHOD_NOT_ALLOWED, detail)
        response.headers["Allow"] = allowed
        return response
    if error.code == 404:
        detail = f"There is no such route. {request.script_root}/docs lists them all."
        return _document(404, ErrorCode.NO_SUCH_ROUTE, detail)
    return _document(error.code or 400, ErrorCode.BAD_REQUEST, error.description or error.name)


def _document(
    status: int, code: StrEnum, detail: str, *, field: str | None = None, wait: int = 1
) -> Response:
    document = ProblemDocument(
        "about:blank",
        HTTPStatus(status).phrase,
        status,
        code,
        _printable(detail),
        UNSET if field is None else _printable(field),
    )
    response = Response(as_ascii(msgspec.json.encode(document)), status, content_type=MEDIA_TYPE)
    if status in (429, 503):
        response.headers["Retry-After"] = str(wait)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _printable(text: str) -> str:
    """A misspelt field is echoed, and may be long or hold half a surrogate pair."""
    return text[:600].encode(errors="replace").decode()

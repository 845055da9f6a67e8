"""What an operator's tools ask."""

from typing import Literal

from flask import Response
from msgspec import UNSET, Struct, UnsetType

from service.api import prometheus
from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes

routes = Routes("operations", "What an operator's tools ask.")


class Health(Struct):
    """All is well, unless `/readyz` has `warnings`: sentences on what stops only some games."""

    status: Literal["ok"]
    warnings: list[str] | UnsetType = UNSET


@routes("GET", "/healthz", answers={200: Answer("The process is alive.", Health)}, cost=0)
def get_health(_call: Call) -> Response:
    """Alive"""
    return reply(Health("ok"))


@routes("GET", "/readyz", answers={200: Answer("Games can be played.", Health)}, cost=0)
def get_readiness(call: Call) -> Response:
    """Redis takes writes, and a worker is there

    If not, the `detail` of the 503 names the cause, such as a full memory or disk.
    """
    return reply(Health("ok", call.service.readiness.warnings() or UNSET))


@routes("GET", "/metrics", answers={200: Answer("Prometheus's text format.", "Text", "text/plain")})
def get_metrics(call: Call) -> Response:
    """Metrics for Prometheus

    They are those of all API processes and workers together, whichever process answers.
    """
    text = prometheus.text(call.service.reports.totals())
    return Response(text, content_type=prometheus.CONTENT_TYPE)

"""What an operator's tools ask."""

from typing import Literal

from flask import Response
from msgspec import Struct

from service.api import prometheus
from service.api.call import Call
from service.api.problems import NotReady, Why
from service.api.replies import reply
from service.api.routing import Answer, Routes

routes = Routes("operations", "What an operator's tools ask.")


class Health(Struct):
    """All is well."""

    status: Literal["ok"]


@routes("GET", "/healthz", answers={200: Answer("The process is alive.", Health)}, cost=0)
def get_health(_call: Call) -> Response:
    """Alive"""
    return reply(Health("ok"))


@routes("GET", "/readyz", answers={200: Answer("Games can be played.", Health)}, cost=0)
def get_readiness(call: Call) -> Response:
    """Redis and a worker are there"""
    if not call.service.store.due.worker_alive():
        raise NotReady(Why.NO_WORKER, "No worker is running, so bots and clocks stand still.")
    return reply(Health("ok"))


@routes("GET", "/metrics", answers={200: Answer("Prometheus's text format.", "Text", "text/plain")})
def get_metrics(call: Call) -> Response:
    """Metrics for Prometheus

    They are those of all API processes and workers together, whichever process answers.
    """
    text = prometheus.text(call.service.reporting.totals())
    return Response(text, content_type=prometheus.CONTENT_TYPE)

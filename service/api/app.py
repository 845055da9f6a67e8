"""The Flask application."""

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from service.api import pages, problems
from service.api.headers import WithHeaders
from service.api.limits import Limits
from service.api.observing import Observed
from service.api.routes.registry import ALL_ROUTES
from service.app import metrics
from service.app.wiring import Service


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes depend on the path and method alone, and checking the host costs each request."""
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(service: Service, limits: Limits) -> Flask:
    app = _App("cardtable", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    problems.install(app)
    for routes in ALL_ROUTES:
        app.register_blueprint(routes.blueprint(service, limits))
    app.register_blueprint(pages.blueprint())
    service.meter.gauges[metrics.OPEN_STREAMS] = lambda: limits.open_streams
    observed = Observed(app.wsgi_app, service.meter)
    app.wsgi_app = WithHeaders(observed, service.clock)  # type: ignore[method-assign]
    return app

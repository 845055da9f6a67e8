"""The Flask application."""

from wsgiref.types import WSGIApplication

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from service.api import pages, problems
from service.api.addresses import Network
from service.api.compression import Compressed
from service.api.dispatch import Dispatcher
from service.api.headers import WithHeaders
from service.api.request_log import RequestLog
from service.api.root_path import UnderRootPath
from service.api.routes.registry import ALL_ROUTES
from service.api.socket import route as socket
from service.app.wiring import Service


class _App(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """Routes depend on the path and method alone. Flask's own adapter answers 400 to a `Host`
        that it cannot encode, and to an offer of a WebSocket. tests/api/test_http.py sends both.
        """
        if request is None:
            return None
        return self.url_map.bind("", path_info=request.path, default_method=request.method)


def create_app(service: Service, proxies: tuple[Network, ...] = (), root_path: str = "") -> Flask:
    """`root_path` is empty, or as `root_path.normalize` gives it."""
    app = _App("cardtable", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    problems.install(app)
    dispatcher = Dispatcher(service, proxies)
    for routes in ALL_ROUTES:
        app.register_blueprint(dispatcher.blueprint(routes))
    app.register_blueprint(socket.blueprint(service, proxies))
    app.register_blueprint(pages.blueprint(root_path))
    wsgi: WSGIApplication = Compressed(RequestLog(app.wsgi_app, service.meter))
    wsgi = WithHeaders(wsgi, service.clock)
    if root_path:
        wsgi = UnderRootPath(wsgi, root_path)
    app.wsgi_app = wsgi  # type: ignore[method-assign]
    return app

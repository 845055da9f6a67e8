"""What a browser opens: the web app, the spec, and the page to try the spec out."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, request, send_from_directory
from werkzeug.exceptions import NotFound

from service.api import problems
from service.api.openapi import asyncapi
from service.api.openapi.document import as_yaml

_WEB = Path(__file__).parent.parent / "web"

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Python reads these from the operating system, and a browser refuses a module of any other type.
_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}


def blueprint(root_path: str) -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    @pages.get("/account")
    @pages.get("/clubs/<_id>")
    @pages.get("/players/<_id>")
    @pages.get("/games/<_id>")
    @pages.get("/games/<_id>/replay")
    def app(_id: str = "") -> Response:
        return _page("index.html", root_path)

    @pages.get("/static/<path:name>")
    def asset(name: str) -> Response:
        return _file(_WEB, name)

    @pages.get("/docs")
    def docs() -> Response:
        return _page("docs/index.html", root_path)

    @pages.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
    def swagger_ui(name: str) -> Response:
        return _file(Path(str(files("flask_swagger_ui"))) / "dist", name)

    @pages.get("/openapi.yaml")
    def spec() -> Response:
        text = as_yaml().replace(
            "\nservers:\n- url: /\n", f"\nservers:\n- url: {root_path or '/'}\n"
        )
        return _conditional(Response(text, content_type="application/yaml"))

    @pages.get("/asyncapi.yaml")
    def socket_spec() -> Response:
        text = asyncapi.as_yaml().replace("address: /v1/", f"address: {root_path}/v1/")
        return _conditional(Response(text, content_type="application/yaml"))

    @pages.app_errorhandler(NotFound)
    def missing(error: NotFound) -> Response:
        if f"{request.path}/".startswith("/v1/"):
            return problems.respond(error)
        if _prefers_html():
            response = _html("missing.html", root_path, status=404)
        else:
            response = problems.respond(error)
        response.vary.add("Accept")
        return response

    return pages


def _prefers_html() -> bool:
    """A browser ranks HTML above JSON. A program that takes both alike gets JSON."""
    accepted = request.accept_mimetypes
    json = max(accepted[problems.MEDIA_TYPE], accepted["application/json"])
    # Java's HttpURLConnection asks for HTML and GIFs unless told otherwise. No browser names GIFs.
    browser = "image/gif" not in accepted.values()
    return request.method in ("GET", "HEAD") and browser and accepted["text/html"] > json


def _page(name: str, root_path: str) -> Response:
    return _conditional(_html(name, root_path))


def _html(name: str, root_path: str, status: int = 200) -> Response:
    html = (_WEB / name).read_text("utf-8").replace('="/', f'="{root_path}/')
    return _guarded(Response(html, status, mimetype="text/html"))


def _conditional(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response


def _file(folder: Path, name: str) -> Response:
    """Browsers ask again each time, so an upgrade never mixes old modules with new ones."""
    return _guarded(send_from_directory(folder, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix)))


def _guarded(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response

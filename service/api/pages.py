"""What a browser opens: the web app, the spec, and the page to try the spec out."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from service.api.openapi.document import as_yaml

_WEB = Path(__file__).parent.parent / "web"

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Python reads these from the operating system, and a browser refuses a module of any other type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def blueprint() -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/")
    @pages.get("/games/<_game_id>")
    @pages.get("/games/<_game_id>/replay")
    def app(_game_id: str = "") -> Response:
        return _file(_WEB, "index.html")

    @pages.get("/static/<path:name>")
    def asset(name: str) -> Response:
        return _file(_WEB, name)

    @pages.get("/docs")
    def docs() -> Response:
        return _file(_WEB, "docs/index.html")

    @pages.get("/docs/<any('swagger-ui-bundle.js', 'swagger-ui.css'):name>")
    def swagger_ui(name: str) -> Response:
        return _file(Path(str(files("flask_swagger_ui"))) / "dist", name)

    @pages.get("/openapi.yaml")
    def spec() -> Response:
        return Response(as_yaml(), content_type="application/yaml")

    return pages


def _file(folder: Path, name: str) -> Response:
    """Browsers ask again each time, so an upgrade never mixes old modules with new ones."""
    response = send_from_directory(folder, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    return response

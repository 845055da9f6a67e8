"""What a browser opens: the spec."""

from flask import Blueprint, Response

from service.api.openapi.document import as_yaml


def blueprint() -> Blueprint:
    pages = Blueprint("pages", __name__)

    @pages.get("/openapi.yaml")
    def spec() -> Response:
        return Response(as_yaml(), content_type="application/yaml")

    return pages

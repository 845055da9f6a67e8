"""The handshake, which passes the gate as any request does."""

from flask import Blueprint, Response, request

from service.api.addresses import Network, address_of
from service.api.http.connection import SOCKET, UPGRADE
from service.api.socket import wire
from service.api.socket.session import Session
from service.app.wiring import Service


def blueprint(service: Service, proxies: tuple[Network, ...]) -> Blueprint:
    routes = Blueprint("socket", __name__)

    @routes.get("/v1/socket")
    def open_socket() -> Response:
        environ = request.environ
        visitor = service.gate.admit(address_of(environ, proxies), None)
        response = Response(status=101, headers=wire.accept(request.headers.get))
        del response.headers["Content-Type"]
        environ[UPGRADE] = Session(service, environ[SOCKET], visitor)
        return response

    return routes

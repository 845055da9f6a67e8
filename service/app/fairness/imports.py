"""Games that came from a file, which proves only that it is consistent."""

from service.app.log.imports import Imports as Imports  # noqa: PLC0414 - callers name it

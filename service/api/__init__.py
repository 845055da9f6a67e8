"""The REST API. A route parses, calls one use case and serializes."""

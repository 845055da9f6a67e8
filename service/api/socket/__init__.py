"""The WebSocket: a second transport over the same use cases."""

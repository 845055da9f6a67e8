"""What callers may send, as marshmallow schemas."""

"""HTTP/1.1 in front of the WSGI application, on gevent."""

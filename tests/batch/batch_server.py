"""A web server with good and bad answers. It prints its port, and logs paths to a file."""

import gzip
import sys
import time
import zlib
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

HTML = {"Content-Type": "text/html"}
HELLO = "<p>Привет".encode()
LINKS = b"""<meta http-equiv="refresh" content="0; url=/r"><link rel="stylesheet" href="/s">
<script src="/j"></script><iframe src="/f"></iframe><img src="/i"> <a href="next">next</a>"""
ANSWERS = {
    "/old": (301, {"Location": "/new/"}, b""),
    "/new/": (302, {"Location": "links"}, b""),
    "/new/links": (200, HTML, LINKS),
    "/koi8.pdf": (
        200,
        {"Content-Type": "text/html; charset=koi8-r"},
        '<meta charset="utf-8"><p>Привет'.encode("koi8-r"),
    ),
    "/gzip": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(HELLO)),
    "/deflate": (200, HTML | {"Content-Encoding": "deflate"}, zlib.compress(HELLO)),
    "/untyped": (200, {}, HELLO),
    "/missing": (404, HTML, HELLO),
    "/plain.html": (200, {"Content-Type": "text/plain"}, HELLO),
    "/bomb": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2**22) * 1024),
    "/endless": (200, HTML, b""),
    "/drip": (200, HTML, b""),
    "/cut": (200, HTML | {"Content-Length": "1000"}, HELLO),
    "/cut-chunk": (200, HTML | {"Transfer-Encoding": "chunked"}, b"ff\r\n" + HELLO),
    "/cut-gzip": (200, HTML | {"Content-Encoding": "gzip"}, gzip.compress(HELLO, 0)[:-8]),
    "/cut-at-once": (200, HTML | {"Content-Length": "1000"}, b""),
    "/partial": (206, HTML, HELLO),
    "/hints": (200, HTML, HELLO),
    "/to-utf8": (302, {"Location": "/echo/Привет".encode().decode("latin-1")}, b""),
    "/loop": (302, {"Location": "/loop"}, b""),
    "/to-file": (302, {"Location": Path(__file__).as_uri()}, b""),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with Path(sys.argv[1]).open("a") as log:
            print(self.path, file=log)
        path = urlsplit(self.path).path
        echo = 200, HTML, unquote(path).removeprefix("/echo/").encode()
        status, headers, body = ANSWERS.get(path, echo)
        if path == "/to":
            status, headers = 302, {"Location": urlsplit(self.path).query}
        if path == "/login":
            logins = (
                self.headers.get(name, "none") for name in ("Authorization", "Proxy-Authorization")
            )
            body = f"<a href=next>{', '.join(logins)}</a>".encode()
        with suppress(ConnectionError):
            if path == "/hints":
                self.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" * 2)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)
            while path == "/endless":
                self.wfile.write(b" " * 2**20)
            while path == "/drip":
                self.wfile.write(b" ")
                time.sleep(0.02)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()

import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest

PAGES = {
    "/": ("utf-8", '<nav><a href="ru">Next</a></nav><h1>Pier</h1><article>Café<script>x</script>'),
    "/ru": ("koi8-r", "<h1>Причал</h1><article><p>Открыт</p><p>весь день</p>"),
}


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        charset, markup = PAGES[self.path]
        self.send_response(200)
        self.send_header("Content-Type", f"text/html; charset={charset}")
        self.end_headers()
        self.wfile.write(markup.encode(charset))


@pytest.fixture
def address():
    with HTTPServer(("127.0.0.1", 0), Site) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_spider_crawls_a_site(address, tmp_path):
    spider, items = Path(__file__).with_name("spider.py"), tmp_path / "items.json"
    command = [sys.executable, "-m", "scrapy", "runspider", spider, "-o", items]
    settings = ["-s", "TELNETCONSOLE_ENABLED=0", "-s", "HTTPPROXY_ENABLED=0"]
    subprocess.run([*command, *settings, "-a", f"address={address}"], check=True, timeout=120)
    assert json.loads(items.read_bytes()) == [
        {
            "story": "Café",
            "heading": "Pier",
            "all": "Next\n\nPier\n\nCafé",
            "menu": f"[Next]({address}ru)",
        },
        {
            "story": "Открыт\n\nвесь день",
            "heading": "Причал",
            "all": "Причал\n\nОткрыт\n\nвесь день",
        },
    ]

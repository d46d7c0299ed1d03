"""Stand-ins for an instructor's hosts, on loopback: a plain static server and a TLS proxy."""

import contextlib
import http.client
import ssl
import subprocess
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from serving import ADABOOST


def export(*arguments, **options):
    command = [*ADABOOST, "export", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **{"check": True, **options})


@contextlib.contextmanager
def _running(server):
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    with server:
        yield server.server_port
        server.shutdown()


@contextlib.contextmanager
def static_host(folder, headers=None):
    """Serves a folder as localhost, which to a browser is another site than 127.0.0.1."""

    class Files(SimpleHTTPRequestHandler):
        def guess_type(self, path):
            # As on hosts with an old list of media types.
            return (
                "application/octet-stream" if path.endswith((".wasm", ".mjs")) else super().guess_type(path)
            )

        def end_headers(self):
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            super().end_headers()

        def log_message(self, *arguments):
            pass

    with _running(ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder))) as port:
        yield f"http://localhost:{port}"


@contextlib.contextmanager
def tls_proxy(upstream, prefix, folder):
    """Serves `upstream` over HTTPS under `prefix`, which it strips without telling."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            if not self.path.startswith(f"{prefix}/"):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with contextlib.closing(http.client.HTTPConnection(urlsplit(upstream).netloc)) as connection:
                connection.request(self.command, self.path.removeprefix(prefix), body, self.headers)
                reply = connection.getresponse()
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    self.send_header(name, value)
                self.end_headers()
                return self.wfile.write(reply.read())

        do_POST = do_OPTIONS = do_GET

    pem = folder / "proxy.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*request.split(), "-keyout", pem, "-out", pem], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    with _running(server) as port:
        yield f"https://127.0.0.1:{port}{prefix}"

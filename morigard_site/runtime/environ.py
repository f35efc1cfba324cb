import re
import sys
from typing import IO, Any

from .asgi import Scope

_MULTIPART = re.compile(r"multipart/form-data; ?boundary=[^;]+")


def wsgi_environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope.get("client") else "",
        "CONTENT_LENGTH": str(body.tell()),
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.url_scheme": scope["scheme"],
        "asgi.scope": scope,
    }
    body.seek(0)
    for name, value in scope["headers"]:
        # Headers with underscores are dropped, or a client's X_Forwarded_For would pass for X-Forwarded-For.
        if b"_" not in name:
            key, text = "HTTP_" + name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            environ[key] = f"{environ[key]}{'; ' if key == 'HTTP_COOKIE' else ','}{text}" if key in environ else text
    environ.pop("HTTP_CONTENT_LENGTH", None)
    environ["CONTENT_TYPE"] = _plain_type(environ.pop("HTTP_CONTENT_TYPE", ""))
    return environ


def _plain_type(declared: str) -> str:
    # Parameters are dropped, because Django fails on one such as charset=hex before any middleware can answer.
    return declared if _MULTIPART.fullmatch(declared) else declared.partition(";")[0]

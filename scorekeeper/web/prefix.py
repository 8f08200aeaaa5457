"""Serving under a path, whether or not the proxy takes that path off before it passes a request on."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


def under(prefix: str, app: WSGIApplication) -> WSGIApplication:
    def mounted(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(f"{prefix}/"):
            path = path.removeprefix(prefix) or "/"
        return app({**environ, "SCRIPT_NAME": prefix, "PATH_INFO": path}, start_response)

    return mounted

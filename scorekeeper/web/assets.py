"""Styles, scripts and icons.

They are served from memory under a path that changes with their contents, so a browser may keep them
for ever and a new release never meets an old script. Scripts and styles come from static/built, where
`npm run build` joins each with its imports, since on a bad connection every request costs a round trip.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from flask import Blueprint, Flask, Response, abort, has_request_context, request

from .guard import Who, allow
from .settings import resource

blueprint = Blueprint("assets", __name__)

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    release: str


@cache
def assets() -> Assets:
    root = resource("static")
    served = {
        path.relative_to(root / "built"): path
        for path in (*root.glob("built/css/*"), *root.glob("built/js/*"))
    }
    served |= {path.relative_to(root): path for path in (*root.glob("icons/*"), root / "app.webmanifest")}
    files = {name.as_posix(): served[name].read_bytes() for name in sorted(served) if name.suffix in _TYPES}
    # Templates count too: scripts rely on their markup.
    templates = [path.read_bytes() for path in sorted(resource("templates").rglob("*.html"))]
    return Assets(files, hashlib.sha256(b"".join([*files.values(), *templates])).hexdigest()[:8])


def asset(name: str) -> str:
    return f"{request.script_root if has_request_context() else ''}/static/{assets().release}/{name}"


def init_app(app: Flask) -> None:
    app.jinja_env.globals["asset"] = asset
    app.register_blueprint(blueprint)


@blueprint.get("/static/<release>/<path:name>")
@allow(Who.ANYONE)
def file(release: str, name: str) -> Response:
    if release != assets().release or name not in assets().files:
        abort(404)
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return Response(assets().files[name], mimetype=_TYPES[PurePosixPath(name).suffix], headers=headers)


@blueprint.get("/worker.js")
@allow(Who.ANYONE)
def worker() -> Response:
    """At the root, where it may look after every page, and different in each release."""
    script = assets().files["js/worker.js"].replace(b"__RELEASE__", assets().release.encode())
    return Response(script, mimetype="text/javascript")

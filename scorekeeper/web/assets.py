"""Styles, scripts and icons.

They are served from memory under a path that changes with their contents, so a browser may keep them
for ever and a new release never meets an old script. A style sheet's imports are joined into it and
comments are left out, which is all the building there is.
"""

import hashlib
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Flask, Response, abort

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
_CSS_IMPORT = re.compile(r'@import "(.+?)";')
_JS_IMPORT = re.compile(r'^import .*?"\./(.+?)";', re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^[ ]*//[^\n]*|^[ ]+", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Assets:
    files: dict[str, bytes]
    release: str


@cache
def assets() -> Assets:
    root = resource("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in _TYPES)
    files = {path.relative_to(root).as_posix(): _served(path) for path in paths}
    # Templates count too: scripts rely on their markup.
    templates = [path.read_bytes() for path in sorted(resource("templates").rglob("*.html"))]
    return Assets(files, hashlib.sha256(b"".join([*files.values(), *templates])).hexdigest()[:8])


def _served(path: Path) -> bytes:
    if path.suffix not in (".css", ".js"):
        return path.read_bytes()
    source = path.read_text(encoding="utf-8")
    source = _CSS_IMPORT.sub(lambda found: _served(path.with_name(found[1])).decode(), source)
    return re.sub(r"\n+", "\n", _COMMENT_OR_INDENT.sub("", source)).encode()


def asset(name: str) -> str:
    return f"/static/{assets().release}/{name}"


@cache
def modules_under(*scripts: str) -> tuple[str, ...]:
    """These scripts and all that they import, so that a page can ask for them at once."""
    found = dict.fromkeys(scripts)
    for script in scripts:
        found |= dict.fromkeys(modules_under(*_JS_IMPORT.findall(assets().files[f"js/{script}"].decode())))
    return tuple(found)


def init_app(app: Flask) -> None:
    app.jinja_env.globals.update(asset=asset, modules_under=modules_under)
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

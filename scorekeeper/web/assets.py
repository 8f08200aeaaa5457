"""Styles, scripts and icons.

They are served from memory under a path that changes with their contents, so a browser may keep them
for ever and a new release never meets an old script. Each style sheet and script is served with its
imports joined in and its comments left out, since on a bad connection every request costs a round trip.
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
_JS_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"\./(\w+)\.js";', re.MULTILINE)
_JS_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.MULTILINE)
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
    source = _style_sheet(path) if path.suffix == ".css" else _script(path, set())
    return re.sub(r"\n+", "\n", _COMMENT_OR_INDENT.sub("", source)).encode()


def _style_sheet(path: Path) -> str:
    return _CSS_IMPORT.sub(
        lambda found: _style_sheet(path.with_name(found[1])), path.read_text(encoding="utf-8")
    )


def _script(path: Path, joined: set[str], imported: bool = False) -> str:
    """The module, after those that it imports, each in a scope of its own. Only named imports are known."""
    source, ahead = path.read_text(encoding="utf-8"), ""
    for _, name in _JS_IMPORT.findall(source):
        if name not in joined:
            joined.add(name)
            ahead += _script(path.with_stem(name), joined, imported=True)
    source = _JS_IMPORT.sub(lambda found: f"const {found[1] or '{}'} = ${found[2]};", source)
    if imported:
        exports = ", ".join(name for _, name in _JS_EXPORT.findall(source))
        body = _JS_EXPORT.sub(r"\1", source)
        source = f"const ${path.stem} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
    return ahead + source


def asset(name: str) -> str:
    return f"/static/{assets().release}/{name}"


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

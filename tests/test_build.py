"""The bundler, on a copy of the sources."""

import shutil
import subprocess
from pathlib import Path

import pytest

from .support.needs import unavailable

ROOT = Path(__file__).parents[1]


@pytest.fixture
def build(tmp_path):
    if not (shutil.which("node") and (ROOT / "node_modules" / "esbuild").exists()):
        unavailable("esbuild is not installed; `npm ci` installs it")
    shutil.copytree(ROOT / "static", tmp_path / "static")
    return lambda *flags: subprocess.run(["node", ROOT / "build.js", *flags], cwd=tmp_path).returncode


def test_stale_output_fails_the_check_and_code_after_a_slash_and_star_is_kept(build, tmp_path):
    assert build("--check") == 0
    with (tmp_path / "static/js/page.js").open("a", encoding="utf-8") as source:
        source.write('document.title = "image/*";\ndocument.dir = "kept";\n/* A comment. */\n')
    assert build("--check") == 1
    assert (build(), build("--check")) == (0, 0)
    assert 'document.dir="kept"' in (tmp_path / "static/built/js/page.js").read_text(encoding="utf-8")

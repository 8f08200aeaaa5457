"""Installs each given wheel or URL into an environment of its own, and uses it from another folder."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path


def use(origin: str) -> None:
    browser = urllib.request.build_opener(
        urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
    )
    browser.addheaders = [("Accept-Language", "pl")]
    game = json.dumps({"game": "hearts", "players": ["Ann", "Bob", "Cy"]}).encode()
    made = json.load(browser.open(f"{origin}/api/games", game))
    page = browser.open(f"{origin}/join/{made['score_key']}").read().decode()
    assert "Runda 1" in page, "the templates or the translations are missing"
    files = re.findall(r'"(/static/.*?)"', page)
    assert files
    for path in (*files, "/worker.js", "/healthz"):
        assert browser.open(origin + path).read()


def check(source: str, folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", source], check=True)
    command = [str(folder / "venv/bin/scorekeeper"), "--host", "127.0.0.1", "--port", "0"]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            use(next(found[0] for line in server.stdout if (found := re.search(r"http://127\S+", line))))
        finally:
            server.terminate()
    assert (folder / ".local/share/scorekeeper/scorekeeper.db").exists(), (
        "the data is not in the user's folder"
    )
    if source.endswith(".whl"):
        subprocess.run([command[0], "pocket", "site"], cwd=folder, check=True)
        assert "Gotowe" in (folder / "site/index.html").read_text(encoding="utf-8")
        assert list(folder.glob("site/runtime/*.bin"))


for argument in sys.argv[1:]:
    with tempfile.TemporaryDirectory() as scratch:
        check(argument, Path(scratch))
    print("Works:", argument)

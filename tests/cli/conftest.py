import os

import pytest

from scorekeeper.cli import main


@pytest.fixture
def run(capsys, monkeypatch, database):
    """Runs the command, and returns its status, output and complaints."""
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        monkeypatch.delenv(name)
    if database:
        monkeypatch.setenv("SCOREKEEPER_DATABASE_URL", database)
    return lambda *arguments: (main([str(argument) for argument in arguments]), *capsys.readouterr())

"""A program written against a release keeps working. The records in tests/interfaces never change."""

import json
from pathlib import Path

import pytest

from .support import interface

RECORDS = sorted((Path(__file__).parent / "interfaces").glob("*.json"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_bytes())


def takes_every_call(now, then):
    """The old arguments keep their names, order and defaults, and each new one has a default."""
    new, old = now.split(), then.split()
    in_order = [argument.rstrip("=") for argument in old if argument[0] not in ":*"]
    return (
        [argument.rstrip("=") for argument in new[: len(in_order)]] == in_order
        and all(argument in new or f"{argument}=" in new for argument in old)
        and all(argument in old or argument.endswith("=") or argument[0] == "*" for argument in new)
    )


@pytest.mark.parametrize(
    ("now", "holds"),
    [
        ("game known= :note", True),
        ("game= known= more= :note= :other=", True),
        ("game known :note", False),
        ("known= game= :note", False),
        ("sheet known= :note", False),
        ("game known=", False),
        ("game known= :note :other", False),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(now, holds):
    assert takes_every_call(now, "game known= :note") is holds


def test_every_name_is_there_and_takes_the_same_arguments(released):
    broken = []
    for path, then in released["names"].items():
        try:
            now = interface.arguments(interface.find(path))
        except (ImportError, AttributeError):
            broken.append(f"{path} is gone")
            continue
        if then is not None and (now is None or not takes_every_call(now, then)):
            broken.append(f"{path} took ({then}) and takes ({now})")
    assert broken == []


def test_every_flag_is_there(released):
    assert set(released["flags"]) <= set(interface.flags())


def test_every_route_is_there(released, app):
    assert set(released["routes"]) <= set(interface.routes(app))

"""The manual says what the code does."""

import json
import re
from pathlib import Path

import pytest

from scorekeeper.cli import main
from scorekeeper.formats.game_file import parse_game_file, read_game_file
from scorekeeper.rules import KINDS
from scorekeeper.rules.game import replay
from scorekeeper.web.forms.rules import as_text

from .support.random_games import NAMES

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def table(name, first_heading):
    """The cells of the table that starts with this heading."""
    lines = re.search(rf"^\| {first_heading} \|.*?\n\|[-|]+\n((?:\|.*\n)+)", page(name), re.MULTILINE)[1]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines.splitlines()]


def numbers(cell):
    return [int(number) for number in re.findall(r"-?\d+", cell.replace("−", "-"))]


EXAMPLES = [pytest.param(kind, *row[1:], id=row[0]) for kind in KINDS for row in table(kind, "Example")]


@pytest.mark.parametrize(("kind", "options", "before", "entry", "after", "winners"), EXAMPLES)
def test_a_worked_example(kind, options, before, entry, after, winners):
    rules, fields = (json.loads("{" + cell.strip("`") + "}") for cell in (options, entry))
    start = numbers(before)
    document = {"game": kind, "players": NAMES[: len(start)], "rules": rules, "start": start}
    sheet = replay(read_game_file({**document, "entries": [{"type": "round", **fields}]}).game)
    assert (list(sheet.totals), list(sheet.winners)) == (numbers(after), numbers(winners))


@pytest.mark.parametrize("kind", KINDS)
def test_every_option_is_listed_with_its_values_and_the_default_first(kind):
    listed = {name.strip("`"): values for name, values, _ in table(kind, "Option")}
    assert list(listed) == list(KINDS[kind].options)
    for name, option in KINDS[kind].options.items():
        values = dict.fromkeys(f"`{as_text(value) or 'null'}`" for value in (option.default, *option.choices))
        span = f"; {option.span[0]} to {option.span[-1]}" if option.span else ""
        assert listed[name] == ", ".join(values) + span


@pytest.mark.parametrize("kind", KINDS)
def test_every_preset_is_listed_as_it_is(kind):
    listed = {
        name.strip("`"): dict(re.findall(r"`(\w+): (\w+)`", cell)) for name, cell in table(kind, "Preset")
    }
    options = KINDS[kind].options
    assert listed == {
        preset: {
            name: as_text(value) for name, value in rules.values().items() if value != options[name].default
        }
        for preset, rules in KINDS[kind].presets.items()
    }


def test_the_example_game_file_is_valid():
    example = re.search(r"```json\n(.*?)```", page("formats"), re.DOTALL)[1]
    assert replay(parse_game_file(example.encode()).game).totals == (-10, 40, 220)


def test_links_between_pages_lead_somewhere():
    for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for target, heading in re.findall(
            r"\]\((?!http)([^)#]+)#?([^)]*)\)", path.read_text(encoding="utf-8")
        ):
            linked = path.parent / target
            assert linked.exists(), (path.name, target)
            if heading:
                assert f"# {heading.replace('-', ' ')}\n" in linked.read_text(encoding="utf-8").lower(), (
                    heading
                )


def test_every_command_and_option_is_on_the_command_lines_page(capsys):
    def help_of(*command):
        with pytest.raises(SystemExit):
            main([*command, "--help"])
        return capsys.readouterr().out

    commands = re.findall(r"^    (\w+) ", help_of(), re.MULTILINE)
    assert len(commands) > 5
    for command in commands:
        assert f"`scorekeeper {command}" in page("command-line")
        for option in set(re.findall(r"--[a-z][a-z-]+", help_of(command))) - {"--help"}:
            assert f"`{option}`" in page("command-line"), option

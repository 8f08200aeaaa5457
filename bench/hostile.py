"""What it costs to turn down files that were made to be expensive. Unix only."""

import io
import json
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from .harness import Figure

# The peak that Linux reports for a child starts from its parent's, so the parent must be a small one.
_MEASURED = """
import os, subprocess, sys
command = [sys.executable, "-m", "scorekeeper", "score", "--game=hearts", "--json", sys.argv[1]]
child = subprocess.Popen(command)
print(os.wait4(child.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def _workbook(part: str, anchor: bytes, filler: bytes, times: int) -> bytes:
    plain, packed = io.BytesIO(), io.BytesIO()
    Workbook().save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            before, found, after = old.read(name).partition(anchor)
            assert found or name != part
            with new.open(name, "w") as content:
                content.write(before)
                content.writelines([filler] * (times if name == part else 0))
                content.write(found + after)
    return packed.getvalue()


def _files() -> dict[str, bytes]:
    sheet = "xl/worksheets/sheet1.xml"
    return {
        "nested.json": b"[" * 2_000_000,
        "many-objects.json": b"[" + b"{}," * 690_000 + b"{}]",
        "too-large.json": b" " * 50_000_000,
        "swells-to-1-GB.xlsx": _workbook(sheet, b"</sheetData>", b" " * 1_000_000, 1000),
        "far-cells.xlsx": _workbook(sheet, b"</sheetData>", b'<row><c r="XFD1"/></row>', 25_000),
        "many-styles.xlsx": _workbook("xl/styles.xml", b"</cellXfs>", b"<xf/>", 14_000),
        "many-columns.xlsx": _workbook(sheet, b"</sheetData>", b'<col min="1" max="1"/>', 79_000),
        "many-cells.csv": b"A,B,C\n" + (b"1," * 39 + b"1\n") * 4990,
    }


def measure(folder: Path) -> Iterator[Figure]:
    costs = {}
    for name, data in _files().items():
        (folder / name).write_bytes(data)
        started = time.perf_counter()
        answer, peak = subprocess.check_output([sys.executable, "-c", _MEASURED, folder / name]).splitlines()
        assert "error" in json.loads(answer)
        costs[name] = time.perf_counter() - started, int(peak) / 1e6
    slowest, largest = (max(costs, key=lambda name: costs[name][column]) for column in (0, 1))
    yield Figure(
        f"Refusing {len(costs)} hostile files: the slowest", f"{costs[slowest][0]:.1f} s ({slowest})"
    )
    yield Figure(
        "… the most memory",
        f"{costs[largest][1]:.0f} MB ({largest})",
        "under 150 MB",
        costs[largest][1] < 150,
    )

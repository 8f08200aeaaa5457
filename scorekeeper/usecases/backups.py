"""Backing up and restoring everything. A backup is a SQLite database, whichever kind is in use."""

import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, Engine, delete, select, update
from sqlalchemy.exc import DatabaseError

from ..formats.strict import MEGABYTE
from ..rules.refusal import Refusal
from ..store.copies import Progress, copy_rows, copy_sqlite, spare_path
from ..store.database import begin_reading, begin_writing, opened, sqlite_path, sqlite_url
from ..store.migrate import upgrade
from ..store.models import Base, GameRow
from ..store.verify import verify

MAX_BACKUP = 200 * MEGABYTE


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"


def back_up(url: URL, target: Path, progress: Progress) -> None:
    """The target is replaced only by a whole backup."""
    live = sqlite_path(url)
    if (
        target.exists()
        and target.stat().st_size
        and (not _is_sqlite(target) or (live and live.samefile(target)))
    ):
        raise Refusal("backup_would_overwrite")
    with TemporaryDirectory(dir=target.parent, prefix=".scorekeeper-") as folder:
        partial = Path(folder, "backup.db")
        if live:
            copy_sqlite(live, partial, progress)
        else:
            partial.touch(mode=0o600)
            with opened(url) as source, opened(sqlite_url(partial)) as copy:
                upgrade(source)
                upgrade(copy)
                with source.connect() as old, copy.begin() as new:
                    begin_reading(old)
                    begin_writing(new, "backup")
                    copy_rows(old, new, progress)
        partial.replace(target)


def restore(
    url: URL, source: Path, data: Path, checking: Progress, copying: Progress, any_size: bool = False
) -> Path | None:
    """Replace everything in one transaction. Returns the copy kept of what was there, if anything was."""
    if source.stat().st_size > MAX_BACKUP and not any_size:
        raise Refusal("backup_too_large", megabytes=MAX_BACKUP // MEGABYTE)
    if not _is_sqlite(source):
        raise Refusal("not_backup")
    with TemporaryDirectory(dir=data, prefix=".scorekeeper-") as folder:
        scratch = Path(folder, "backup.db")
        shutil.copyfile(source, scratch)
        with opened(sqlite_url(scratch)) as backup:
            verify(backup, checking)
            return _replace_with(backup, url, spare_path(data, "before-restore"), copying)


def _replace_with(backup: Engine, url: URL, kept: Path, progress: Progress) -> Path | None:
    live = sqlite_path(url)
    is_new = live is not None and not live.exists()
    if live and not is_new and _is_damaged(url):
        live.replace(kept)
        is_new = True
    with opened(url) as engine:
        upgrade(engine)
        with engine.begin() as connection, backup.connect() as restored:
            begin_writing(connection, "restore")
            if not live:
                tables = ", ".join(f'"{name}"' for name in Base.metadata.tables)
                connection.exec_driver_sql(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
            if not is_new:
                back_up(
                    url, kept, progress
                )  # Under the lock, so no round falls between the copy and the end.
            _swap_rows(restored, connection, progress)
    return kept if kept.exists() else None


def _is_damaged(url: URL) -> bool:
    try:
        with opened(url) as engine, engine.connect() as connection:
            return bool(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok")
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        raise


def _swap_rows(restored: Connection, live: Connection, progress: Progress) -> None:
    revisions = select(GameRow.id, GameRow.revision)
    seen = {row.id: row.revision for row in live.execute(revisions)}
    for table in reversed(Base.metadata.sorted_tables):
        live.execute(delete(table))
    copy_rows(restored, live, progress)
    # A revision that phones have seen must never come round again with other contents.
    for game_id, revision in restored.execute(revisions):
        if seen.get(game_id, 0) > revision:
            live.execute(update(GameRow).filter_by(id=game_id).values(revision=seen[game_id] + 1))

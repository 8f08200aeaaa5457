"""Connections and transactions, with the same guarantees on SQLite and PostgreSQL.

A read sees one moment. Writers to a group take turns, also across processes. A commit is on disk
before it returns.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError
from sqlalchemy.exc import TimeoutError as DatabaseTimeout
from sqlalchemy.orm import Session

from .models import Base

WAIT_SECONDS = 5

db = SQLAlchemy(metadata=Base.metadata, session_options={"expire_on_commit": False, "autoflush": False})

# SQLite's own waiting is sleep-and-retry, in which a writer can starve. Threads queue here instead.
_sqlite_writer = threading.Lock()


def sqlite_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def database_url(given: str) -> URL:
    try:
        url = make_url(given)
    except ValueError as error:  # A port that is no number.
        raise ArgumentError(str(error)) from None
    return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def init_app(app: Flask, url: URL) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(url)
    db.init_app(app)
    with app.app_context():
        _configure(db.engine)


@contextmanager
def opened(url: URL) -> Iterator[Engine]:
    """An engine of its own, for a database other than the app's."""
    engine = _configure(create_engine(url, **_engine_options(url)))
    try:
        yield engine
    finally:
        engine.dispose()


def _engine_options(url: URL) -> dict[str, Any]:
    # Parameters are hidden because they would carry keys into the log of an error.
    shared = {"hide_parameters": True, "pool_size": 8, "pool_use_lifo": True}
    if sqlite_path(url):
        return {**shared, "connect_args": {"timeout": WAIT_SECONDS, "isolation_level": None}}
    connect = {"connect_timeout": WAIT_SECONDS, "options": f"-c lock_timeout={WAIT_SECONDS}s"}
    return {**shared, "pool_pre_ping": True, "connect_args": connect}


def _configure(engine: Engine) -> Engine:
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("foreign_keys=ON", "synchronous=EXTRA", "trusted_schema=OFF", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def begin_reading(connection: Connection) -> None:
    snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    connection.exec_driver_sql("BEGIN" if connection.dialect.name == "sqlite" else snapshot)


def begin_writing(connection: Connection, subject: str) -> None:
    """Wait until nobody else is writing to this subject. In SQLite that means to anything."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext(:subject))"), {"subject": subject})


@contextmanager
def reading() -> Iterator[Session]:
    """Keep it short: in SQLite an open read holds up every commit."""
    with db.session() as session:
        begin_reading(session.connection())
        yield session


@contextmanager
def writing(subject: str) -> Iterator[Session]:
    """Commits on the way out, unless something was raised. `subject` is usually a group's id."""
    with _turn_to_write(), db.session() as session:
        begin_writing(session.connection(), subject)
        yield session
        session.commit()


@contextmanager
def _turn_to_write() -> Iterator[None]:
    if db.engine.dialect.name != "sqlite":
        yield
        return
    if not _sqlite_writer.acquire(timeout=WAIT_SECONDS):
        raise DatabaseTimeout("database is locked")
    try:
        yield
    finally:
        _sqlite_writer.release()

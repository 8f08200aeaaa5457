"""Opening the data for a command, with a plain message for whatever is in the way."""

import os
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import ArgumentError, DBAPIError

from ..rules.refusal import Refusal
from ..store.damage import Damaged, is_damage
from ..web.settings import Settings, default_data_folder
from ..words.refusals import explain
from .terminal import Failure


def settings_from(arguments: Namespace) -> Settings:
    try:
        return Settings(
            data=(arguments.data or default_data_folder()).expanduser().absolute(),
            database=os.environ.get("SCOREKEEPER_DATABASE_URL") or None,
            public_url=getattr(arguments, "public_url", None),
            closed=getattr(arguments, "closed", False),
            host=getattr(arguments, "host", ""),
        )
    except ValueError as error:
        raise Failure(str(error)) from None


@contextmanager
def plain_failures(settings: Settings) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Failure(explain(refusal)) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise Failure(f"Cannot use {error.filename or settings.data}: {error.strerror}.") from None
    except (DBAPIError, sqlite3.Error, Damaged) as error:
        cause = " ".join(str(getattr(error, "orig", error)).split())
        way_back = settings.way_back().splitlines() if is_damage(error) else []
        raise Failure(f"Cannot use the database at {settings.database_name}: {cause}", *way_back) from None
    except ArgumentError:
        raise Failure(
            "SCOREKEEPER_DATABASE_URL should look like postgresql://user:password@host/name"
        ) from None
    except ModuleNotFoundError as error:
        if error.name != "psycopg":
            raise
        raise Failure(
            'PostgreSQL needs its driver. In the project\'s folder: pip install ".[postgresql]"'
        ) from None

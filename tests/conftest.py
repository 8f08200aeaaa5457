import os
import uuid

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine

from scorekeeper.store.database import database_url, db
from scorekeeper.web import create_app
from scorekeeper.web.settings import Settings

from .support.needs import unavailable
from .support.visitor import ApiGame

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database(request):
    """None for SQLite in the data folder, or the URL of a new, empty PostgreSQL database."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield None
        return
    server = os.environ.get("TEST_POSTGRESQL_URL") or unavailable("TEST_POSTGRESQL_URL is not set")
    url, name = database_url(server), f"test_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def make_app(tmp_path, database):
    apps = []

    def make(folder="data", **options):
        apps.append(create_app(Settings(tmp_path / folder, **{"database": database, **options})))
        return apps[-1]

    yield make
    for app in apps:
        with app.app_context():
            db.engine.dispose()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def new_game(app):
    return lambda document, group_key=None: ApiGame(app, document, group_key)

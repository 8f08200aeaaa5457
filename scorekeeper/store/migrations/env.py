"""Alembic's entry point. The app hands it a connection; `alembic revision` uses the checkout's database."""

from alembic import context
from sqlalchemy import create_engine

from scorekeeper.store.models import Base

connection = context.config.attributes.get("connection")
context.configure(
    connection=connection or create_engine("sqlite:///instance/scorekeeper.db").connect(),
    target_metadata=Base.metadata,
    render_as_batch=True,
)
with context.begin_transaction():
    context.run_migrations()

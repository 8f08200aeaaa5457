"""A table chooses to enter its rounds exactly, or as they are called out."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("as_called", sa.Boolean(), nullable=True))

"""Every change has a lasting id and may make several edits. Undo is read off the log."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("changes", sa.Column("also", sa.JSON(), nullable=False, server_default="[]"))
    op.execute("UPDATE changes SET write_id = game_id || '-' || revision WHERE write_id IS NULL")
    op.execute("UPDATE changes SET below = NULL")
    op.execute("UPDATE games SET undo_revision = NULL, redo_revision = NULL")

"""A group's games are also kept elsewhere: renamings, second versions, and when they were last copied."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("groups", sa.Column("copied_at", sa.DateTime(), nullable=True))
    op.add_column("groups", sa.Column("renamed", sa.JSON(), nullable=True))
    op.create_table(
        "second_versions",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_second_versions_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_second_versions")),
    )

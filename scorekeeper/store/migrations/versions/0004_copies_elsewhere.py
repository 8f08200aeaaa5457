"""A group's games are also kept elsewhere: former names, second versions, and when they were last copied."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("groups", sa.Column("copied_at", sa.DateTime(), nullable=True))
    op.create_table(
        "former_names",
        sa.Column("group_id", sa.Text(), nullable=False),
        sa.Column("folded", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["group_id"], ["groups.id"], name=op.f("fk_former_names_group_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name=op.f("fk_former_names_player_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("group_id", "folded", name=op.f("pk_former_names")),
    )
    op.create_table(
        "second_versions",
        sa.Column("game_id", sa.Text(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name=op.f("fk_second_versions_game_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_second_versions")),
    )

"""Games linked by Rematch become a series, and tallies are kept by formula and period."""

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.ids import id_from, new_key

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("groups", sa.Column("seasons", sa.JSON(), nullable=True))
    op.add_column("games", sa.Column("series_id", sa.Text(), nullable=True))
    op.add_column("games", sa.Column("series_place", sa.Integer(), server_default="0", nullable=False))
    op.create_index(op.f("ix_games_series_id"), "games", ["series_id"])
    series = op.create_table(
        "series",
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("id", "group_id", "uid", "score_key", "watch_key")
        ),
        sa.Column("stake", sa.JSON(), nullable=True),
        sa.Column("staked_at", sa.DateTime(), nullable=True),
        _in_a_group("series"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_series")),
        sa.UniqueConstraint("group_id", "uid", name=op.f("uq_series_group_id_uid")),
        sa.UniqueConstraint("score_key", name=op.f("uq_series_score_key")),
        sa.UniqueConstraint("watch_key", name=op.f("uq_series_watch_key")),
    )
    _link_rematches(series)
    op.drop_table("tallies")
    op.create_table(
        "tallies",
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("group_id", "kind", "formula", "period")),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        _in_a_group("tallies"),
        sa.PrimaryKeyConstraint("group_id", "kind", "formula", "period", "games", name=op.f("pk_tallies")),
    )


def _in_a_group(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["group_id"], ["groups.id"], name=op.f(f"fk_{table}_group_id"), ondelete="CASCADE"
    )


def _link_rematches(series: sa.Table) -> None:
    """A rematch's id was made from that of the game before it."""
    connection = op.get_bind()
    games = connection.execute(sa.text("SELECT id, group_id, uid FROM games")).all()
    before = {id_from(game.group_id, f"rematch of {game.id}"): game.id for game in games}
    firsts, places = [], []
    for game in games:
        first, place = game.id, 0
        while first in before:
            first, place = before[first], place + 1
        places.append({"id": game.id, "first": first, "place": place})
        if not place:
            firsts.append({**game._asdict(), "score_key": new_key(), "watch_key": new_key()})
    if games:
        op.bulk_insert(series, firsts)
        connection.execute(
            sa.text("UPDATE games SET series_id = :first, series_place = :place WHERE id = :id"), places
        )

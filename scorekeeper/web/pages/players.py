"""The leaderboard, the group's records, and each player's page."""

from collections import Counter
from collections.abc import Callable

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from ...rules import KINDS
from ...rules.refusal import Refusal
from ...usecases import roster
from ...usecases.statistics import leaderboard, tally_of
from ...words import WORDINGS
from ...words.i18n import _
from ...words.refusals import explain
from ...words.wording import share
from .. import guard
from ..errors import status_for
from ..guard import Who, allow
from ..templating import group_url

blueprint = Blueprint("players", __name__, url_prefix="/groups/<group_id>/players")


@blueprint.get("")
@allow(Who.GROUP)
def index() -> str:
    group = guard.group()
    tallies = {name: tally_of(group.id, kind) for name, kind in KINDS.items()}
    most_played = max(tallies, key=lambda name: tallies[name].games)
    chosen = request.args.get("game", "")
    chosen = chosen if chosen in KINDS else most_played
    tally, players = tallies[chosen], roster.roster(group.id)
    leaders = leaderboard(tally, players.values())
    return render_template("players/index.html", chosen=chosen, tally=tally, leaders=leaders, players=players)


@blueprint.get("/<player_id>")
@allow(Who.GROUP)
def show(player_id: str) -> str:
    return _page(player_id)


def _page(player_id: str, error: str = "") -> str:
    group = guard.group()
    players = roster.roster(group.id)
    player = players.get(player_id) or abort(404)
    careers = [
        (name, career, WORDINGS[name].figures(Counter(career.figures)) if career.card_games else [])
        for name, kind in KINDS.items()
        if (career := tally_of(group.id, kind).careers.get(player_id))
    ]
    return render_template(
        "players/show.html", player=player, players=players, careers=careers, share=share, error=error
    )


def _change(player_id: str, change: Callable[[], None], then: str | None = None) -> ResponseReturnValue:
    try:
        change()
    except Refusal as refusal:
        return _page(player_id, explain(refusal)), status_for(refusal)
    flash(_("Saved."))
    return redirect(group_url("players.show", player_id=then or player_id), 303)


@blueprint.post("/<player_id>/name")
@allow(Who.GROUP)
def rename(player_id: str) -> ResponseReturnValue:
    return _change(
        player_id, lambda: roster.rename(guard.group().id, player_id, request.form.get("name", ""))
    )


@blueprint.post("/<player_id>/<any(retire, reinstate):change>")
@allow(Who.GROUP)
def set_retired(player_id: str, change: str) -> ResponseReturnValue:
    return _change(player_id, lambda: roster.set_retired(guard.group().id, player_id, change == "retire"))


@blueprint.post("/<player_id>/merge")
@allow(Who.GROUP)
def merge(player_id: str) -> ResponseReturnValue:
    into = request.form.get("into", "")
    return _change(player_id, lambda: roster.merge(guard.group().id, player_id, into), then=into)

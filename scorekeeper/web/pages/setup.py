"""Setting up a game, and changing its rules once it is under way."""

from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...formats import strict
from ...formats.group_file import NamedRules
from ...rules import KINDS
from ...rules.game import Game
from ...rules.refusal import Refusal
from ...rules.text import checked_name
from ...usecases import corrections, games, house_rules, roster
from ...usecases.access import Role
from ...usecases.house_rules import Offer
from ...words.i18n import _
from ...words.refusals import explain
from .. import guard, visitor
from ..board import current_board
from ..errors import status_for
from ..forms.fields import write_id
from ..forms.rules import RulesForm
from ..forms.setup import NewGameForm, StartForm
from ..guard import Who, allow
from ..preview import Preview
from ..templating import game_url

blueprint = Blueprint("setup", __name__)


@blueprint.route("/new", methods=["GET", "POST"])
@allow(Who.ANYONE)
def new_game() -> ResponseReturnValue:
    group = visitor.current_group()
    if group is None:
        visitor.check_open()
    group_id = group.id if group else None
    form = NewGameForm(request.form)
    rules_forms = {
        name: RulesForm(kind, house_rules.offers(group_id, kind), request.form)
        for name, kind in KINDS.items()
    }
    error, status = "", 200
    if request.method == "POST":
        try:
            kind = strict.one_of(KINDS)("game", request.form.get("game"))
            game = form.game(kind, rules_forms[kind.name].rules())
            name = _name_for_rules(game)
            group = group or visitor.start_group(write_id())
            if name:
                house_rules.save_rules(group.id, NamedRules(name, kind, game.rules))
            return redirect(
                url_for(
                    "table.show",
                    game_id=games.start_game(group.id, game, f"{write_id()} {form.first_dealer.data}"),
                ),
                303,
            )
        except Refusal as refusal:
            error, status = explain(refusal, form.names), status_for(refusal)
    chosen = request.values.get("game")
    page = render_template(
        "setup/new.html",
        chosen=chosen if chosen in KINDS else next(iter(KINDS)),
        form=form,
        rules_forms=rules_forms,
        known=roster.likely_players(group.id) if group else [],
        error=error,
    )
    return page, status


def _name_for_rules(game: Game) -> str | None:
    typed = request.form.get(f"{game.kind.name}-name", "")
    return checked_name(typed) if typed.strip() else None


@blueprint.route("/games/<game_id>/rules/change", methods=["GET", "POST"])
@allow(Role.SCORE)
def change_rules() -> ResponseReturnValue:
    board, access = current_board(), guard.access()
    game, is_member = board.game, access.role is Role.MEMBER
    own = Offer(game.rules, name=_("As they are now"))
    offers = house_rules.offers_beside(own, access.group_id if is_member else None, game.kind)
    rules_form = RulesForm(game.kind, offers, request.form)
    start = [("start", str(total or "")) for total in game.start] + [
        ("rounds_played", str(game.rounds_played or ""))
    ]
    form = StartForm(request.form or MultiDict(start))
    error, status, step = "", 200, request.form.get("step")
    if step in ("preview", "save"):
        try:
            wanted = form.started(replace(game, rules=rules_form.rules()), list(range(game.seats)))
            name, seen = _name_for_rules(wanted), request.form.get("seen", "")
            if step == "preview":
                preview = Preview(board, corrections.with_new_setup(board.stored, wanted, seen))
                return render_template("corrections/preview.html", board=board, preview=preview)
            corrections.change_setup(access, wanted, seen)
            if name and is_member:
                house_rules.save_rules(access.group_id, NamedRules(name, game.kind, wanted.rules))
            flash(_("The rules have been changed."))
            return redirect(game_url("table.show"), 303)
        except Refusal as refusal:
            error, status = explain(refusal, game.players), status_for(refusal)
    seen = corrections.setup_mark(game) if error or not step else request.form.get("seen", "")
    page = render_template(
        "setup/change.html", board=board, form=form, rules_form=rules_form, seen=seen, error=error
    )
    return page, status

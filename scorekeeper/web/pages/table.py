"""The table screen: the standings, entering the next round, and keeping open pages up to date."""

from flask import Blueprint, Response, abort, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...formats import strict
from ...rules.entries import Entry
from ...rules.game import round_numbers
from ...rules.refusal import Refusal
from ...store.ids import new_key
from ...usecases import recording
from ...usecases.access import Role
from ...usecases.recording import Choice, Conflict, Outcome
from ...words.refusals import explain
from .. import guard
from ..assets import assets
from ..board import Board, current_board
from ..errors import status_for, wants_json
from ..forms import ROUND_FORMS
from ..forms.entries import POINTS_TYPES, PointsForm
from ..forms.fields import sent_number, write_id
from ..guard import allow
from ..templating import game_url

blueprint = Blueprint("table", __name__, url_prefix="/games/<game_id>")

_LIVE_PARTS = {"table": "table/_board.html", "screen": "table/_screen.html", "sheet": "table/_sheet.html"}
_SETTLING = ("id", "choice", "theirs", "seen", "last", "csrf_token")


@blueprint.get("")
@allow(Role.WATCH)
def show() -> str:
    board = current_board()
    hand = board.stored.hand
    known = {} if hand.bid is None else {"declarer": str(hand.declarer), "bid": str(hand.bid)}
    return render_template("table/show.html", board=board, typed=MultiDict(known), error="")


@blueprint.get("/sheet")
@allow(Role.WATCH)
def sheet() -> str:
    return render_template("table/sheet.html", board=current_board())


@blueprint.get("/screen")
@allow(Role.WATCH)
def screen() -> str:
    return render_template("table/screen.html", board=current_board())


@blueprint.get("/live/<part>")
@allow(Role.WATCH)
def live(part: str) -> Response:
    partial = _LIVE_PARTS.get(part) or abort(404)
    # Not 204 or 304 for "no news": after those, waitress closes the connection.
    unchanged = request.args.get("seen") == f"{guard.access().revision}-{assets().release}"
    response = jsonify({} if unchanged else {"state": current_board().update(partial)})
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.get("/points/<any(written, adjust):entry_type>")
@allow(Role.SCORE)
def points(entry_type: str) -> str:
    return render_template(
        "table/points.html", board=current_board(), typed=MultiDict({"type": entry_type}), error=""
    )


def sent_entry() -> Entry:
    kind = guard.access().kind
    form = PointsForm if request.form.get("type") in POINTS_TYPES else ROUND_FORMS[kind.name]
    return form(request.form).entry(kind)


@blueprint.post("/entries")
@allow(Role.SCORE)
def record() -> ResponseReturnValue:
    try:
        outcome = _record(sent_entry())
    except Conflict as conflict:
        return _ask(conflict)
    except Refusal as refusal:
        return _refuse(refusal)
    if wants_json():
        return jsonify(id=outcome.entry_id or "", state=Board(outcome.stored).update(_LIVE_PARTS["table"]))
    return redirect(game_url("table.show"), 303)


def _record(entry: Entry) -> Outcome:
    form, access = request.form, guard.access()
    if "choice" not in form:
        return recording.record(access, write_id(), form.get("after") or None, entry, "just_arrived" in form)
    choice = strict.one_of({choice.value: choice for choice in Choice})("choice", form["choice"])
    shown = (form.get("theirs") or None, sent_number("seen"), form.get("last") or None)
    return recording.resolve(access, write_id(), entry, choice, *shown)


def _ask(conflict: Conflict) -> ResponseReturnValue:
    board = Board(conflict.stored)
    index = conflict.stored.index_of(conflict.theirs.id) if conflict.theirs else None
    values = {
        "board": board,
        "conflict": conflict,
        "number": None if index is None else round_numbers(board.game)[index],
        "write_id": new_key() if conflict.id_taken else write_id(),
        "settling": _SETTLING,
    }
    if wants_json():
        return jsonify(question=render_template("table/_conflict.html", **values)), 409
    return render_template("table/conflict.html", **values), 409


def _refuse(refusal: Refusal) -> ResponseReturnValue:
    board = current_board()
    error = explain(refusal, board.game.players)
    if wants_json():
        return jsonify(error=error), status_for(refusal)
    page = "table/points.html" if request.form.get("type") in POINTS_TYPES else "table/show.html"
    return render_template(page, board=board, typed=request.form, error=error), status_for(refusal)


@blueprint.post("/bid")
@allow(Role.SCORE)
def bid() -> ResponseReturnValue:
    try:
        after = request.form.get("after") or None
        contract = None if "withdraw" in request.form else (sent_number("declarer"), sent_number("bid"))
        stored = recording.set_bid(guard.access(), after, contract)
    except Refusal as refusal:
        return _refuse(refusal)
    if wants_json():
        return jsonify(state=Board(stored).update(_LIVE_PARTS["table"]))
    return redirect(game_url("table.show"), 303)

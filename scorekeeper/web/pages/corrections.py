"""Undo and redo, correcting any round, and the log of it all."""

from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...formats.log_json import Logged, as_logged
from ...ledger.recording import doubt_about
from ...rules.entries import Entry, Reseat, TableChange
from ...rules.game import round_numbers
from ...rules.options import Rules
from ...rules.refusal import Refusal
from ...rules.seating import Seating
from ...usecases import corrections
from ...usecases.access import Access, Role
from ...usecases.corrections import Correction
from ...words.i18n import _
from ...words.log import log_line
from ...words.refusals import explain
from .. import guard, visitor
from ..board import Board, current_board
from ..errors import status_for
from ..forms import ROUND_FORMS
from ..forms.entries import as_typed
from ..forms.fields import sent_number, write_id
from ..guard import allow
from ..paging import LONGEST_WHOLE, Part
from ..preview import Preview
from ..templating import game_url
from .table import sent_entry

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>")


@blueprint.post("/undo")
@allow(Role.SCORE)
def undo() -> ResponseReturnValue:
    return _step(corrections.undo)


@blueprint.post("/redo")
@allow(Role.SCORE)
def redo() -> ResponseReturnValue:
    return _step(corrections.redo)


def _step(take: Callable[[Access, int, str], Logged | None]) -> ResponseReturnValue:
    try:
        if logged := take(guard.access(), sent_number("seen"), write_id()):
            flash(log_line(current_board().game, logged).title)
    except Refusal as refusal:
        flash(explain(refusal))
    return redirect(game_url("table.sheet" if request.form.get("from") == "sheet" else "table.show"), 303)


@blueprint.route("/<any(correct, insert):mode>", methods=["GET", "POST"])
@allow(Role.SCORE)
def edit(mode: str) -> ResponseReturnValue:
    """Correct the entry in `?entry=`, or insert one ahead of it. Nothing is saved before a preview."""
    board, entry_id, step = current_board(), request.args.get("entry"), request.form.get("step")
    error, status = "", 200
    deleting = "deleting" in request.form
    if step in ("preview", "save"):
        try:
            entry = None if deleting else sent_entry(board.game.seats)
            keeping = request.form.get("keep_dealers") == "yes"
            correction = Correction(entry_id, entry, sent_number("seen"), mode == "insert", keeping)
            if step != "save":
                return _preview(board, correction)
            corrections.correct(guard.access(), correction, write_id())
            flash(_("The correction is saved."))
            return redirect(_back_to(board, entry_id), 303)
        except Refusal as refusal:
            error, status = explain(refusal, board.game.players), status_for(refusal)
    index = board.stored.index_of(entry_id)
    if index is None:
        raise Refusal("entry_gone")
    recorded, turn = board.stored.recorded[index], board.game.turns[index]
    entry = recorded.entry if mode == "correct" else None
    figures_of = turn.seating
    if isinstance(entry, Reseat):
        figures_of = Seating(
            tuple(seat for seat in entry.seated if seat not in turn.seating), board.game.seats
        )
    fresh = _as_it_stands(board, entry, turn.rules, figures_of)
    page = render_template(
        "corrections/edit.html",
        board=board,
        inserting=entry is None,
        recorded=recorded,
        number=round_numbers(board.game)[index],
        turn=turn,
        figures_of=figures_of,
        only_deletable=isinstance(entry, TableChange) and not (isinstance(entry, Reseat) and figures_of.size),
        typed=request.form if request.form and not deleting else fresh,
        # Once told of a newer version, which the page then shows, the writer may replace it.
        seen=recorded.revision if status == 409 else request.form.get("seen", recorded.revision),
        error=error,
    )
    return page, status


def _back_to(board: Board, entry_id: str | None) -> str:
    if request.args.get("back") == "table":
        return game_url("table.show")
    is_long = len(board.game.entries) > LONGEST_WHOLE
    return game_url("table.sheet", **{"from": board.stored.index_of(entry_id)} if is_long else {})


def _as_it_stands(
    board: Board, entry: Entry | None, rules: Rules, figures_of: Seating
) -> MultiDict[str, str]:
    """The form, in the way that is asked for, or else the entry's own, or else the table's."""
    typed = as_typed(entry, figures_of) if entry else MultiDict({"type": request.args.get("type", "round")})
    way = board.way
    if entry:
        called = ROUND_FORMS[board.game.kind.name].as_called(rules, entry)
        for name, figures in called.items():
            typed.setlist(name, [str(figures[seat]) for seat in figures_of.seated])
        way = "called" if entry.type == "called" else "exact" if entry.type == "round" and not called else way
    if typed["type"] == "called":
        typed["type"] = "round"
    typed["way"] = request.args.get("way", way)
    return typed


def _preview(board: Board, correction: Correction) -> str:
    ledger = corrections.tried(board.stored, correction)
    also = () if ledger is board.ledger else ledger.log[-1].also
    index = board.stored.index_of(correction.entry_id) or 0
    seating = board.game.turns[index].seating
    was = "" if correction.insert else board.wording.describe(board.game.entries[index], board.names, seating)
    becomes = board.wording.describe(correction.entry, board.names, seating) if correction.entry else ""
    doubt = doubt_about(ledger, ledger.standing[index].id) if correction.entry else None
    preview = Preview(board, ledger.game, was, becomes, also)
    return render_template(
        "corrections/preview.html",
        board=board,
        preview=preview,
        error=explain(doubt, board.game.players) if doubt else "",
    )


@blueprint.get("/log")
@allow(Role.WATCH)
def log() -> str:
    board = current_board()
    part = Part.asked_for(len(board.ledger.log))
    shown = [as_logged(board.ledger.log[at]) for at in reversed(part.shown)]
    lines = [(logged, log_line(board.game, logged)) for logged in shown]
    return render_template("corrections/log.html", board=board, lines=lines, part=part, zone=visitor.zone())

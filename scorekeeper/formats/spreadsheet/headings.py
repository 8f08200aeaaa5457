"""The headings that are known, in three languages. Others are told by their figures."""

import re


def _words(words: str) -> re.Pattern[str]:
    return re.compile(rf"\W*(?:{words})(?:[\W_]+(?:no|nr|id|number|points|score))?\W*", re.IGNORECASE)


_GAMES = "games?|partia|gra|партия|игра"
GAME = _words(f"{_GAMES}|match|mecz|матч")
ROUND = _words(
    "#|№|no|nr|lp|l\\.p|rnd|rounds?|hands?|deals?|index|unnamed: 0"
    f"|runda|rozdanie|kolejka|раунд|кон|сдача|раздача|тур|{_GAMES}"
)
TOTAL = _words(
    "σ|∑|=|totals?|grand total|sum|final|score|result|suma|razem|ogółem|łącznie|wynik|итого|итог|всего|сумма"
)
POINTS = _words("points?|pts|punkty|pkt|очки")
NOTE = _words("notes?|comments?|remarks?|uwagi|notatka|komentarz|заметка|примечание|комментарий")
ASIDE = _words(
    "dealer|pass|passing|date|time|check|(?:\\w+ )?bid|gra za|declarer"
    "|match|seats?|players|place|rank|winner|minutes"
    "|rozdaje|rozdający|data|licytacja|miejsce|zwycięzca|gracze|rundy"
    "|сдаёт|сдает|сдающий|дата|заказ|место|победитель|игроков|конов"
)


def is_known(heading: str) -> bool:
    return any(known.fullmatch(heading) for known in (GAME, ROUND, TOTAL, POINTS, NOTE, ASIDE))

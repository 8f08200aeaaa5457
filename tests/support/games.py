"""Games and entries for tests. The players are examples."""

FOUR = ["Ann", "Bob", "Cy", "Di"]
THREE = ["Ola", "Ivan", "Ruta"]
LONG_NAMES = [
    "Aleksandra Brzęczyszczykiewicz-Kowalska",
    "Константин Константинович",
    "Grandma 👵🏽",
    "<b>Bob</b> & co",
    "山田 太郎",
    "Wolfeschlegelsteinhausenbergerdorff",
    "ليلى",
]


def hearts_game(*entries, players=FOUR, **more):
    return {"game": "hearts", "players": players, "entries": list(entries), **more}


def thousand_game(*entries, players=THREE, **more):
    return {"game": "thousand", "players": players, "entries": list(entries), **more}


def hearts(counts=(3, 4, 0, 6), queen=1, **more):
    return {"type": "round", "hearts": list(counts), "queen": queen, **more}


def moon(seat, seats=4, **more):
    return hearts([13 * (other == seat) for other in range(seats)], seat, **more)


def played(declarer, bid, cards, marriages=None, **more):
    entry = {"type": "round", "declarer": declarer, "bid": bid, "cards": list(cards), **more}
    return {**entry, "marriages": marriages} if marriages else entry


def written(*points):
    return {"type": "written", "points": list(points)}

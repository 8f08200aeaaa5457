"""Random games under random mixes of house rules, as game files."""

from hypothesis import strategies

from scorekeeper.rules import KINDS
from scorekeeper.rules.thousand.cards import PACK

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"]


def games(kind=None, longest=30):
    kinds = strategies.just(kind) if kind else strategies.sampled_from(sorted(KINDS))
    seeds = strategies.randoms(use_true_random=True)
    return strategies.builds(lambda name, random: random_game(name, random, longest), kinds, seeds)


def random_game(kind, random, longest=30):
    seats = random.choice(KINDS[kind].seats)
    rules = {name: random.choice(option.choices or [0]) for name, option in KINDS[kind].options.items()}
    if kind == "hearts":
        rules.update(target=random.choice([30, 51, 100]), rounds=random.choice([None, None, None, 3, 8]))
        start = [random.choice([0, rules["target"] - random.randint(1, 27)]) for _ in range(seats)]
    else:
        rules["endgame"] = random.choice([rules["endgame"], "barrel"])
        start = [random.choice([0, -500, 495, 535, 760, 800, 860, 875, 880, 995]) for _ in range(seats)]
    dealer = random.randrange(seats)
    game = {"game": kind, "players": NAMES[:seats], "rules": rules, "start": start, "first_dealer": dealer}
    game.update(rounds_played=random.choice([0, 0, 1, 5]), entries=[])
    for _ in range(random.randint(0, longest)):
        named = random.random() < 0.1
        turn = random.randrange(seats) if named else dealer
        entry = _random_entry(kind, rules, seats, turn, random)
        if entry["type"] not in ("adjust", "redeal"):
            entry.update({"dealer": turn} if named else {})
            dealer = (turn + 1) % seats
        game["entries"].append(entry)
    return game


def _random_entry(kind, rules, seats, dealer, random):
    if random.random() < 0.12:
        steps = [0, 0, 1, 5, -10, 26] if kind == "hearts" else [0, 0, 20, 60, 120, -5, -120, -325]
        return {"type": random.choice(["written", "adjust"]), "points": random.choices(steps, k=seats)}
    return (hearts_round if kind == "hearts" else _thousand_entry)(rules, seats, dealer, random)


def hearts_round(rules, seats, dealer, random, shooter=None):
    queen = random.randrange(seats) if shooter is None else shooter
    takers = [queen] if shooter is not None or random.random() < 0.2 else random.choices(range(seats), k=3)
    taken = random.choices(takers, k=13)
    entry = {"type": "round", "hearts": [taken.count(seat) for seat in range(seats)], "queen": queen}
    is_moon = entry["hearts"][queen] == 13
    if rules["jack"]:
        entry["jack"] = random.randrange(seats)
    if is_moon and rules["moon"] == "choice":
        entry["moon"] = random.choice(["add", "subtract"]) if shooter is None else "add"
    if is_moon and rules["sun"] and shooter is None and entry.get("jack", queen) == queen:
        entry["sun"] = random.random() < 0.5
    if rules["no_tricks"]:
        idle = set(range(seats)) - {*taken, queen, entry.get("jack")}
        entry["no_tricks"] = [seat for seat in sorted(idle) if random.random() < 0.5]
    return entry


def _thousand_entry(rules, seats, dealer, random):
    entry, chance = thousand_round(rules, seats, dealer, random), random.random()
    if chance < 0.05:
        return {"type": "redeal"}
    if chance < 0.25 and rules["concede"] != "off":
        return {"type": "concede", "declarer": entry["declarer"], "bid": entry["bid"]}
    if rules["blind"] != "off":
        entry["blind"] = random.random() < 0.2
    return entry


def thousand_round(rules, seats, dealer, random):
    playing = [seat for seat in range(seats) if seats < 4 or seat != dealer]
    declarer = random.choice(playing)
    takers = [declarer, declarer, *random.choices(playing, k=2)]
    cards = [0] * seats
    for points in PACK.values():
        cards[random.choice(takers)] += points
    suits = ["hearts", "diamonds", "clubs", "spades"] + ["aces"] * rules["ace_marriage"]
    entry = {
        "type": "round",
        "declarer": declarer,
        "bid": random.choice(
            [bid for bid in (100, 100, 105, 110, 120, 120, 125, 160) if bid % rules["bid_step"] == 0]
        ),
        "cards": cards,
        "marriages": {suit: random.choice(takers) for suit in suits if random.random() < 0.2},
    }
    if seats == 4 and rules["talon"] != "nothing":
        entry["talon"] = random.sample(random.choice([list(PACK), ["AH", "KS", "QS", "AD", "9C"]]), 3)
    return entry

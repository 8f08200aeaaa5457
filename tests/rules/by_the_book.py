"""A second scorer, sharing no code with the app: the rules pages followed word for word, in plain numbers.

Each function takes a game file with every option given. It yields (totals, winners, barrel) for each entry.
"""

import math

CARD = {"A": 11, "10": 10, "K": 4, "Q": 3, "J": 2, "9": 0}
MARRIAGE = {"hearts": 100, "diamonds": 80, "clubs": 60, "spades": 40, "aces": 200}


def hearts(game):
    rules, totals, rounds = game["rules"], list(game["start"]), game["rounds_played"]
    seats = range(len(totals))

    def added(points):
        new = [totals[s] + points[s] for s in seats]
        for s in seats:
            if points[s] and rules["rounds"] is None and new[s] == rules["target"]:
                new[s] = {"ends": new[s], "halves": new[s] // 2, "zero": 0}[rules["exact_target"]]
        return new

    def over(new):
        return rounds >= rules["rounds"] if rules["rounds"] else max(new) >= rules["target"]

    for entry in game["entries"]:
        rounds += entry["type"] != "adjust"
        if entry["type"] != "round":
            totals = added(entry["points"])
        else:
            queen, jack = entry["queen"], [-10 * (entry.get("jack") == s) for s in seats]
            if entry["hearts"][queen] < 13:
                idle = entry.get("no_tricks", [])
                totals = added(
                    [entry["hearts"][s] + 13 * (s == queen) + jack[s] - 5 * (s in idle) for s in seats]
                )
            else:
                value = 52 if entry.get("sun") else 26
                plus = added([value * (s != queen) + jack[s] for s in seats])
                minus = added([-value * (s == queen) + jack[s] for s in seats])
                way = entry.get("moon", rules["moon"])
                loses = over(plus) and any(total < plus[queen] for total in plus)
                totals = minus if way == "subtract" or (way == "auto" and loses) else plus
        winners = [s for s in seats if totals[s] == min(totals)] if over(totals) else []
        if len(winners) > 1 and rules["tie"] == "play_on":
            winners = []
        yield totals, winners, None
        if winners:
            return


def thousand(game):
    rules, rounds, dealer = game["rules"], game["rounds_played"], game["first_dealer"]
    count, target, with_barrel = len(game["players"]), rules["target"], rules["endgame"] == "barrel"
    seats = range(count)
    totals = [min(total, 880) if with_barrel else total for total in game["start"]]
    barrel = [3 * (with_barrel and total == 880) for total in totals]
    marks, falls, conceded = [0] * count, [0] * count, [0] * count

    def nearest(points):
        return math.floor(points / rules["rounding"] + 0.5) * rules["rounding"]

    for entry in game["entries"]:
        kind, declarer, bid = entry["type"], entry.get("declarer"), entry.get("bid")
        is_round = kind in ("round", "written", "concede")
        dealer = entry.get("dealer", dealer)
        out = dealer if count == 4 else None
        defenders = [s for s in seats if s not in (declarer, out)]
        score, made, own = list(entry.get("points", [0] * count)), False, 0

        if kind == "round":
            exact = list(entry["cards"])
            for suit, holder in entry.get("marriages", {}).items():
                exact[holder] += MARRIAGE[suit]
            own = nearest(exact[declarer]) if rules["declarer_rounded"] else exact[declarer]
            made = own >= bid
            score[declarer] = (
                -bid if not made else bid if rules["made_bid"] == "bid" else nearest(exact[declarer])
            )
            for s in defenders:
                score[s] = -120 if exact[s] == 0 and rules["zeros"] == "every" else nearest(exact[s])
            for s in [declarer, *defenders]:
                if rules["zeros"] in ("third", "in_a_row") and not barrel[s]:
                    if s != declarer and exact[s] == 0:
                        marks[s] = (marks[s] + 1) % 3
                        score[s] = 0 if marks[s] else -120
                    elif rules["zeros"] == "in_a_row":
                        marks[s] = 0
            if "talon" in entry:
                ranks = [card[:-1] for card in entry["talon"]]
                worth = sum(map(CARD.get, ranks)) if rules["talon"] == "cards" else 50 * ranks.count("A")
                for suit in ("hearts", "diamonds", "clubs", "spades"):
                    if {"K" + suit[0].upper(), "Q" + suit[0].upper()} <= set(entry["talon"]):
                        worth += MARRIAGE[suit]
                score[out] = nearest(worth)
        if kind == "concede":
            conceded[declarer] += 1
            fine = -120 if conceded[declarer] % 3 == 0 else 0
            score[declarer] = {"free": 0, "third": fine, "bid": -bid}[rules["concede"]]
            for s in defenders:
                score[s] = math.ceil(bid / 2 / 5) * 5 if rules["concede"] == "bid" else 60
        for s in seats if kind in ("round", "concede") else ():
            blind = entry.get("blind") and (rules["blind"] == "everyone" or s == declarer)
            if blind or (rules["golden"] and rounds < count):
                score[s] *= 2
            if (
                rules["endgame"].startswith("lock")
                and totals[s] >= int(rules["endgame"][-3:])
                and s != declarer
            ):
                score[s] = min(score[s], 0)

        new, fallen, newcomers = [totals[s] + score[s] for s in seats], [], []
        for s in seats if with_barrel else ():
            if not barrel[s]:
                if 880 <= new[s] < target or (new[s] >= target and rules["barrel_jump"] == "stop"):
                    new[s], barrel[s] = 880, 3
                    newcomers.append(s)
                continue
            if s == declarer and made and new[s] < target and rules["barrel_counts"] == "taken":
                new[s] = 880 + own
            if score[s] < 0:
                fallen.append(s)
            elif new[s] >= target and ("points" in entry or (s == declarer and made)):
                barrel[s] = 0
            elif is_round and s != out and barrel[s] == 1:
                new[s] = 760
                fallen.append(s)
            else:
                new[s] = 880
                barrel[s] -= is_round and s != out
        if rules["knock_off"] and newcomers and max(new) < target:
            for s in seats:
                if barrel[s] and s not in fallen and (len(newcomers) > 1 or s not in newcomers):
                    new[s] = 760
                    fallen.append(s)
        for s in fallen:
            barrel[s] = 0
            falls[s] += 1
            if rules["third_fall"] and falls[s] % 3 == 0:
                new[s] = 0
        dumped = {"off": [], "plus": [555], "both": [555, -555]}[rules["dump_truck"]]
        totals = [0 if new[s] != totals[s] and new[s] in dumped else new[s] for s in seats]

        rounds, dealer = rounds + is_round, (dealer + is_round) % count
        home = [s for s in seats if totals[s] >= target]
        winners = [declarer] if declarer in home else [s for s in home if totals[s] == max(totals)]
        yield totals, winners, list(barrel)
        if winners:
            return

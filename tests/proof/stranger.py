"""A verifier written from docs/fairness.md, with the standard library alone.

python stranger.py FILE prints the final hash and the number of shuffles that it repeated.
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]


def h(text):
    return sha256(text.encode()).hexdigest()


def check_chain(entries):
    previous = bytes(32)
    for seq, e in enumerate(entries, 1):
        by = [e["by"]["kind"], e["by"]["seat"], e["by"]["player"]]
        value = [e["at"], e["command"], by, e["action"], e["event"], e["more"]]
        data = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
        previous = sha256(previous + data).digest()
        assert (e["seq"], e["hash"]) == (seq, previous.hex()), f"chain at {seq}"
    return previous.hex()


def shuffled(cards, key, label, deck=0):
    tags = [h(f"{key}:{label}:{deck}:{i}") for i in range(len(cards))]
    return [card for _, card in sorted(zip(tags, cards, strict=True))]


def is_fair(event, key, label, options, spent):
    if event["type"] == "reshuffled":
        return event["main"] == shuffled(spent, key, label)
    if event["type"] == "hands_dealt":
        cards = shuffled(DECK * options["decks"] + ["JK"] * options["jokers"], key, label)
        n = options["contracts"][event["round"] - 1]["deal"] if "contracts" in options else 11
        hands = [cards[n * seat : n * seat + n] for seat in range(len(event["hands"]))]
        laid_out = (hands, cards[n * len(hands) : -1], cards[-1:])
        return (event["hands"], event["main"], event["discards"]) == laid_out
    size, layouts = options["nertz_size"], []
    stock = size + options.get("work_piles", 4)
    for seat in range(len(event["layouts"])):
        cards = shuffled(DECK + ["JK", "JK"] * options["jokers"], key, label, seat)
        work = [[card] for card in cards[size:stock]]
        layouts.append({"nertz": cards[:size], "work": work, "stock": cards[stock:], "waste": []})
    return event["layouts"] == layouts


def discards_after(event, pile, history):
    match event["type"]:
        case "hands_dealt":
            return event["discards"]
        case "discarded":
            return [*pile, event["card"]]
        case "discard_taken" | "bought":
            return pile[:-1]
        case "reshuffled":
            return pile[-1:]
        case "undo_applied":
            return history[event["to_seq"]]
    return pile


def deals_otherwise(opened):
    options = opened["game_options"]
    played = options.get("contracts", [])[: options.get("rounds")]
    return options.get("work_piles", 4) > 4 or any(each["deal"] != 11 for each in played)


def check_shuffles(entries):
    opened = entries[0]["event"]
    assert h(opened["seed"]) == opened["seed_hash"], "seed"
    by_round = opened["table_options"].get("shuffle") == "by_round"
    assert opened["format"] == (2 if by_round or deals_otherwise(opened) else 1), "format"
    prepared, entropy, history, count = opened["position"] is not None, [], [[]], 0
    takes_entropy = True
    for seq, event in enumerate((entry["event"] for entry in entries), 1):
        match event["type"]:
            case "table_opened" | "player_seated" if takes_entropy and event["entropy"] is not None:
                entropy.append(h(event["entropy"]))
            case "game_started":
                takes_entropy = not by_round
            case "layouts_dealt" | "hands_dealt":
                round_, reshuffles = event["round"], 0
            case "reshuffled":
                reshuffles += 1
        if prepared and event["type"] in ("layouts_dealt", "hands_dealt"):
            prepared = False
        elif event["type"] in ("layouts_dealt", "hands_dealt", "reshuffled"):
            key = h(":".join(["shuffle", opened["seed"], *entropy]))
            label, spent = seq, history[-1][:-1]
            if by_round:
                label, spent = f"round:{round_}:{reshuffles}", sorted(spent)
            assert is_fair(event, key, label, opened["game_options"], spent), f"shuffle at {seq}"
            count += 1
        history.append(discards_after(event, history[-1], history))
    return count


if __name__ == "__main__":
    log = json.loads(Path(sys.argv[1]).read_bytes())["entries"]
    print(check_chain(log), check_shuffles(log))

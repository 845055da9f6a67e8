from collections import Counter
from hashlib import sha256
from itertools import permutations

from service.games.cards import DECK
from service.games.game import Deal
from service.games.shuffle import Shuffler, commitment
from service.table.commands import Join
from tests.support.driver import Driver


def test_commitment_is_the_sha256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_shuffle_is_repeatable_and_keeps_every_card():
    first, second = (Shuffler("seed", ("salt",), 7).shuffled(DECK * 2) for _ in range(2))
    assert first == second != DECK * 2
    assert Counter(first) == Counter(DECK * 2)


def test_seed_entropy_seq_and_deck_each_change_the_order():
    orders = [
        Shuffler("seed", ("a", "b"), 1).shuffled(DECK),
        Shuffler("other", ("a", "b"), 1).shuffled(DECK),
        Shuffler("seed", ("b", "a"), 1).shuffled(DECK),
        Shuffler("seed", ("a:b",), 1).shuffled(DECK),
        Shuffler("seed", ("a", "b"), 2).shuffled(DECK),
        Shuffler("seed", ("a", "b"), 1).shuffled(DECK, deck=1),
    ]
    assert len(set(orders)) == len(orders)


def test_every_order_is_about_equally_likely():
    hand, trials = DECK[:4], 4800
    seen = Counter(Shuffler("seed", (), seq).shuffled(hand) for seq in range(trials))
    expected = trials / 24
    chi_squared = sum((seen[order] - expected) ** 2 / expected for order in permutations(hand))
    # A fair shuffle stays below this 999 times in 1,000, with 23 degrees of freedom.
    assert chi_squared < 49.7


def test_entropy_of_the_host_and_of_each_player_goes_into_the_deal():
    def deal(host, guest):
        table = Driver("rummy", entropy=host).join("p0")
        table.do("p1", Join("Bo", entropy=guest))
        return table.start().board.main

    assert len({deal(None, None), deal("x", None), deal("x", "y"), deal("x", "z")}) == 4


def test_each_deal_is_keyed_by_its_own_seq():
    tables = [Driver("rummy", {"rounds": 2}).start(bots=2, delay_ms=ms).play() for ms in (0, 9)]
    steps = [step for table in tables for step in table.steps]
    deals = [step for step in steps if isinstance(step.record.event, Deal)]
    assert len(deals) == 4
    for step in deals:
        pack = Shuffler("seed", (), step.table.seq).shuffled(DECK * 2 + ("JK",) * 4)
        assert step.record.event.hands[0] == pack[:11]


def test_the_public_commitment_is_not_the_key_of_a_shuffle():
    def tag(index):
        return sha256(f"{commitment('seed')}:5:0:{index}".encode()).hexdigest()

    guessed = tuple(DECK[index] for index in sorted(range(len(DECK)), key=tag))
    assert Shuffler("seed", (), 5).shuffled(DECK) != guessed

"""Contracts to test under: the printed seven, and some with melds of other sizes."""

from service.games.rummy.contracts import Contract
from service.games.rummy.game import RUMMY

PRINTED = RUMMY.ruleset_for({})
OTHERS = (
    Contract((4,), (), deal=6, buys=0),
    Contract((3, 4), (), deal=9, buys=1),
    Contract((), (3, 5), deal=10, buys=4),
    Contract((3,), (7,), deal=13, buys=3),
    Contract((3, 4, 3), (), deal=12, buys=2),
    Contract((4, 3), (3,), deal=15, buys=2),
)
CONTRACTS = PRINTED.contracts + OTHERS

"""A table with a simulated clock and no store, for tests of anything that stands on the core.

    table = rummy("9S 9H", "KD QD", main="2C 3C")
    table.move(0, "draw main", "discard 9S")
    table.wait(90)

Seat `n` is taken by the player `pn`, and `p0` is the host. Piles are written bottom to top.
"""

import dataclasses
import random
from contextlib import contextmanager
from unittest.mock import patch

import msgspec
import pytest
from msgspec.structs import replace

from service.games.errors import Problem
from service.games.registry import GAMES, VERSIONS
from service.games.rummy.moves import GoDown, Group
from service.table import schedule
from service.table.audience import PUBLIC, Audience
from service.table.commands import CLOCK, Actor, AddBot, Command, Join, Ready, Resume, Start, Tick
from service.table.decide import Step, decide
from service.table.events import Record
from service.table.evolve import evolve
from service.table.opening import Plan, opened
from service.table.view import view

EPOCH = 1_800_000_000_000
HOST = "p0"
INVITE = "invite"
NO_CLOCKS = {
    "nertz": {"countdown_seconds": 0, "stuck_seconds": None},
    "rummy": {"turn_seconds": None},
}


class Driver:
    """`who` is a seat's number, which means its first member, or a player's id."""

    def __init__(self, game, options=None, position=None, *, seed="seed", **plan):
        """An empty lobby. `position` is a game's own, or a dict in the API's form."""
        self.game = GAMES[game] if isinstance(game, str) else game
        if isinstance(position, dict):
            position = msgspec.convert(position, self.game.position_type)
        asked = Plan(self.game, options or {}, position=position, **plan)
        event = opened(asked, game_id="game", host=HOST, seed=seed, invite=INVITE)
        self.now = EPOCH
        record = Record(
            self.now, self._command_id(0), Actor("player", None, HOST), None, event, False
        )
        self.steps = [Step(record, evolve(None, record))]
        self.random = random.Random(seed)

    @property
    def table(self):
        return self.steps[-1].table

    @property
    def board(self):
        """The whole board, secrets included."""
        return self.table.current.board

    @property
    def records(self):
        return [step.record for step in self.steps]

    def amend(self, **rules):
        """From here on the table keeps to an edition with these changes."""
        setup = replace(self.table.setup, edition=replace(self.table.edition, **rules))
        self.steps[-1] = replace(self.steps[-1], table=replace(self.table, setup=setup))

    def events(self, kind=object):
        return [record.event for record in self.records if isinstance(record.event, kind)]

    def view(self, who=None):
        return view(self.table, PUBLIC if who is None else Audience(self.player(who)))

    def legal(self, who):
        return self.view(who).legal_moves

    def player(self, who):
        return self.table.seat(who).members[0].id if isinstance(who, int) else who

    def command(self, by, action):
        """Decide and keep one command of an `Actor`, and return its events."""
        command = Command(self._command_id(self.table.seq), by, action)
        steps = decide(self.table, command, self.now)
        self.steps += steps
        return [step.record.event for step in steps]

    def do(self, who, action):
        """A player's action: a command, a move, or a move in the short form of `parse`."""
        action = self.parse(action) if isinstance(action, str) else action
        return self.command(self.table.actor(self.player(who)), action)

    def move(self, who, *moves):
        return [event for move in moves for event in self.do(who, move)]

    def refusal(self, who, action):
        """The code with which the action is turned down."""
        with pytest.raises(Problem) as raised:
            self.do(who, action)
        return raised.value.code

    def join(self, *players, **details):
        for player in players:
            self.do(player, Join(player.title(), **details))
        return self

    def start(self, humans=0, bots=0, delay_ms=None):
        """Seat `p0`, `p1` and so on, then bots, and start."""
        self.join(*(f"p{n}" for n in range(humans)))
        for _ in range(bots):
            self.do(self.table.host, AddBot("normal", delay_ms))
        self.do(self.table.host, Start())
        return self

    def wait(self, seconds):
        """Let time pass, with each deadline firing at its moment. Bots do not move."""
        until, happened = self.now + round(seconds * 1000), []
        while (tick := schedule.next_tick(self.table)) and tick.at <= until:
            happened += self._tick(tick)
        self.now = until
        return happened

    def run_due(self):
        """Go to whatever is due next and do it, as a worker would. A bot moves at random."""
        tick, bot = schedule.next_tick(self.table), schedule.next_bot(self.table)
        if bot is None or tick.at <= bot.at:
            return self._tick(tick)
        self.now = max(self.now, bot.at)
        moves = self.game.legal_moves(self.board, bot.seat)
        return self.command(bot.by, self.random.choice(moves))

    def play(self, commands=100_000):
        """Humans make random legal moves among the bots and clocks, until the end at most."""
        for _ in range(commands):
            if self.table.ended:
                break
            self._play_one()
        return self

    def parse(self, text):
        """A move's type and then its fields in order.

        `flip`, `play 7S nertz work:0`, `draw main`, `lay_off 9S 0 high`, `buy 5H`, `ready`,
        `go_down set 9S 9H JK, run 4D 5D 6D 7D`.
        """
        name, _, rest = text.partition(" ")
        if name == "go_down":
            groups = [group.split() for group in rest.split(",") if group]
            return GoDown(tuple(Group(kind, tuple(held)) for kind, *held in groups))
        kinds = {kind.__struct_config__.tag: kind for kind in (*self.game.moves, Ready, Resume)}
        return kinds[name](*(int(word) if word.isdigit() else word for word in rest.split()))

    def _play_one(self):
        players = [member.id for seat in self.table.seats for member in seat.present]
        self.random.shuffle(players)
        if schedule.due(self.table) > self.now:
            for player in players:
                if moves := self.legal(player):
                    self.do(player, self.random.choice(moves))
                    self.now += self.random.randrange(200)
                    return
        self.run_due()

    def _tick(self, deadline):
        self.now = max(self.now, deadline.at)
        happened = self.command(CLOCK, Tick())
        assert happened, f"{deadline} was due, and nothing happened"
        return happened

    @staticmethod
    def _command_id(seq):
        return f"c{seq:011}"


@contextmanager
def house_rules(game, **changes):
    """Tables of this game that are made or read meanwhile have a ruleset with these changes."""
    usual = GAMES[game]
    altered = dataclasses.replace(
        usual, ruleset=lambda options: replace(usual.ruleset(options), **changes)
    )
    with (
        patch.dict(GAMES, {game: altered}),
        patch.dict(VERSIONS, {(game, usual.rules_version): altered}),
    ):
        yield


def cards(text):
    return tuple(text.split())


def layout(nertz="", work="", stock="", waste=""):
    """A Nertz layout. Commas part the work piles: `KS QH, , 4D`."""
    piles = [cards(pile) for pile in work.split(",")]
    return {"nertz": cards(nertz), "work": piles, "stock": cards(stock), "waste": cards(waste)}


def nertz(*layouts, foundations=(), **options):
    """A started game of Nertz with no clocks. A foundation is `(suit, owners)`.

    A single layout gets an opponent who cannot play.
    """
    if len(layouts) == 1:
        layouts += (layout("KD", "KS, KH, KC, 7D"),)
    built = [{"suit": suit, "owners": owners} for suit, owners in foundations]
    position = {"layouts": layouts, "foundations": built}
    return Driver("nertz", NO_CLOCKS["nertz"] | options, position).start(len(layouts))


def rummy(*hands, main="", discards="", melds=(), round=1, turn=0, buys_left=None, **options):
    """A started game of Rummy with no turn limit. A meld is `0 set 9S 9H JK`, owner first."""
    laid = [
        {"owner": int(owner), "kind": kind, "cards": held}
        for owner, kind, *held in map(str.split, melds)
    ]
    position = {
        "hands": [cards(hand) for hand in hands],
        "main": cards(main),
        "discards": cards(discards),
        "melds": laid,
        "round": round,
        "turn": turn,
        "buys_left": buys_left,
    }
    return Driver("rummy", NO_CLOCKS["rummy"] | options, position).start(len(hands))


def names(events):
    """The stored `type` of each event."""
    return [event.__struct_config__.tag for event in events]

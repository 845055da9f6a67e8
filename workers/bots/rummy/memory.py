"""What a seat has seen in a round: where cards went, and what each rival took or let go."""

from service.games.cards import JOKER, Card, Pile
from service.games.game import Event
from service.games.rummy import events
from service.games.rummy.view import HandsSeen, ReshuffleSeen, RummyBoard


class Memory:
    def __init__(self) -> None:
        self.discards: list[Card] = []
        self.picked: list[list[Card]] = []
        """For each seat, the cards that it took face up and still holds."""
        self.discarded: list[list[Card]] = []
        """For each seat, the cards that it discarded."""
        self.turns = 0

    def observe(self, event: Event) -> None:
        match event:
            case events.TurnBegan():
                self.turns += 1
            case events.Discarded():
                self._gave(event.seat, (event.card,))
                self.discards.append(event.card)
                self.discarded[event.seat].append(event.card)
            case events.DiscardTaken() | events.Bought():
                self.picked[event.seat].append(event.card)
                self.discards[-2:] = [event.uncovered] if event.uncovered else []
            case events.LaidOff():
                self._gave(event.seat, (event.card,))
            case events.Swapped():
                self._gave(event.seat, (event.card,))
                self.picked[event.seat].append(JOKER)
            case events.WentDown():
                self._gave(event.seat, tuple(card for meld in event.melds for card in meld.cards))
            case ReshuffleSeen():
                del self.discards[:-1]
            case HandsSeen():
                self.discards = [event.discard_top] if event.discard_top else []
                self.picked = [[] for _ in event.hands]
                self.discarded = [[] for _ in event.hands]

    def unseen(self, board: RummyBoard, seat: int, not_held: dict[Card, int]) -> dict[Card, int]:
        """The copies of each card that have not been seen, and so may be in the main pile."""
        left = dict(not_held)
        rivals = [cards for other, cards in enumerate(self.picked) if other != seat]
        melded = [meld.cards for meld in board.melds]
        for pile in (self.discards, *rivals, *melded):
            for card in pile:
                left[card] -= 1
        return left

    def _gave(self, seat: int, cards: Pile) -> None:
        for card in cards:
            if card in self.picked[seat]:
                self.picked[seat].remove(card)

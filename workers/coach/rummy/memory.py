"""What a bot remembers of a round, and whether a rival's pick-up or their discard came first."""

from service.games.cards import Card
from service.games.game import Event
from service.games.rummy.events import Bought, DiscardTaken
from workers.bots.rummy.memory import Memory


class OrderedMemory(Memory):
    def __init__(self) -> None:
        super().__init__()
        self._discards_before: dict[tuple[int, Card], int] = {}

    def observe(self, event: Event) -> None:
        super().observe(event)
        if isinstance(event, DiscardTaken | Bought):
            self._discards_before[event.seat, event.card] = len(self.discarded[event.seat])

    def discarded_since(self, seat: int, picked: Card) -> list[Card]:
        return self.discarded[seat][self._discards_before.get((seat, picked), 0) :]

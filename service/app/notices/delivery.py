"""The outbox's handler for notices: from a game's partition to each player's."""

from service.app.notices import notice
from service.app.notices.rules import Notify
from service.store.notices import Inboxes


def deliver(inboxes: Inboxes, tasks: list[Notify]) -> set[Notify]:
    """Returns those for which a player's Redis was away or full."""
    wanted = [(task, player) for task in tasks for player in task.players]
    done = inboxes.add_each([(player, notice.stored(task)) for task, player in wanted])
    return {task for (task, _), stored in zip(wanted, done, strict=True) if not stored}

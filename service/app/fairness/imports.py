"""Games that came from a file, which proves only that it is consistent."""

from service.store.store import Store


class Imports:
    def __init__(self, store: Store) -> None:
        self._store = store

    def is_imported(self, game_id: str) -> bool:
        return self._store.imports.imported_at(game_id) is not None

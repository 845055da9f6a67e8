"""Every route of the API, in the order of the spec."""

from service.api.routes import (
    accounts,
    chat,
    clubs,
    coaching,
    games,
    health,
    history,
    moves,
    notices,
    players,
    results,
    tables,
    watching,
)

ALL_ROUTES = (
    players.routes,
    accounts.routes,
    games.routes,
    tables.routes,
    moves.routes,
    watching.routes,
    chat.routes,
    notices.routes,
    history.routes,
    coaching.routes,
    clubs.routes,
    results.routes,
    health.routes,
)

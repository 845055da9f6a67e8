"""Records and standings."""

from zoneinfo import ZoneInfo

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.standings import StandingsQuery
from service.api.spreadsheet import csv_reply
from service.app.results.profiles import Profile
from service.app.results.standings import Season, Standing, StandingList

routes = Routes(
    "results",
    "A finished game counts once, for the people who sat there at its start, unless it was "
    "prepared or has `hints: true`. Whoever left it has not won it.",
)


@routes("GET", "/v1/players/{id}", answers={200: Answer("The player.", Profile)})
def get_player(call: Call) -> Response:
    """A player's record"""
    return reply(call.service.profiles.of(call.path["id"]))


@routes(
    "GET",
    "/v1/clubs/{id}/standings",
    access="player",
    query=StandingsQuery(),
    answers={200: Answer("Everyone who played in the range.", StandingList, also_csv=True)},
    refusals=(403,),
    cost=2,
)
def get_standings(call: Call) -> Response:
    """A club's standings

    For its members. With no dates, of all time.
    """
    query = call.query
    season = Season(query["first"], query["last"], ZoneInfo(query["tz"]))
    found = call.service.standings.of(call.path["id"], call.player, query["game"], season)
    if query["format"] == "json":
        return reply(found)
    dates = (("from", season.first), ("to", season.last))
    name = "".join(f"-{word}-{day}" for word, day in dates if day)
    return csv_reply(Standing, found.standings, f"standings-{query['game']}{name}.csv")

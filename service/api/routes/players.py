"""Players and their tokens."""

from flask import Response
from msgspec import Struct

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.accounts import Renaming, SignUp, TokenRequest
from service.api.schemas.queries import BotsQuery, MyGamesQuery
from service.app.access.bot_accounts import BotPage
from service.app.access.players import NewPlayer, Player
from service.app.access.tokens import NewToken, Token
from service.app.catalog.lists import GamePage

routes = Routes("players", "Who plays. A name is all that it takes.")


class TokenList(Struct):
    """A player's tokens, oldest first."""

    tokens: list[Token]


@routes(
    "POST",
    "/v1/players",
    scope="read",
    body=SignUp(),
    example={"name": "North"},
    answers={201: Answer("The player, with a token.", NewPlayer)},
    issues_token=True,
)
def create_player(call: Call) -> Response:
    """Become a player

    The token is shown once and stored hashed. A player expires after 30 days unless they sit,
    host, join a club or make a recovery code. `GET /v1/sign-up` says whether it takes a `code`.
    With `plays` it is a bot account, and stays one.
    """
    return reply(call.service.sign_ups.register(call.visitor, **call.body), 201)


@routes(
    "GET", "/v1/players/me", access="player", scope="read", answers={200: Answer("You.", Player)}
)
def get_me(call: Call) -> Response:
    """Who am I"""
    return reply(call.service.players.me(call.player))


@routes(
    "PATCH",
    "/v1/players/me",
    access="player",
    body=Renaming(),
    example={"name": "North"},
    answers={200: Answer("You.", Player)},
)
def rename_me(call: Call) -> Response:
    """Change my name

    Logs keep the name of their day, so it shows at the tables where you sit down from now on.
    """
    return reply(call.service.players.rename(call.player, call.body["name"]))


@routes(
    "GET",
    "/v1/players/me/games",
    access="player",
    scope="read",
    query=MyGamesQuery(),
    answers={200: Answer("A page of games.", GamePage)},
    cost=5,
)
def list_my_games(call: Call) -> Response:
    """My games

    The games that you sit at or host, newest first.
    """
    return reply(call.service.lists.of_player(call.player.id, **call.query))


@routes(
    "POST",
    "/v1/players/me/tokens",
    access="player",
    body=TokenRequest(),
    example={"label": "Tablet", "scope": "play"},
    answers={201: Answer("The new token.", NewToken)},
    refusals=(409,),
    issues_token=True,
)
def create_token(call: Call) -> Response:
    """A token for another device"""
    return reply(call.service.players.add_token(call.player, **call.body), 201)


@routes(
    "GET",
    "/v1/players/me/tokens",
    access="player",
    answers={200: Answer("Your tokens.", TokenList)},
)
def list_tokens(call: Call) -> Response:
    """My tokens"""
    return reply(TokenList(call.service.players.tokens(call.player)))


@routes("DELETE", "/v1/players/me/tokens/{id}", access="player", answers={204: Answer("Revoked.")})
def revoke_token(call: Call) -> Response:
    """Revoke a token

    Its streams end, and so do the tickets and broadcast keys that it was given.
    """
    call.service.players.revoke(call.player, call.path["id"])
    return Response(status=204)


@routes(
    "GET",
    "/v1/bots",
    query=BotsQuery(),
    answers={200: Answer("A page of bot accounts.", BotPage)},
    cost=5,
)
def list_bots(call: Call) -> Response:
    """The bot accounts that are online

    Those that have read or followed their notices in the last 30 seconds. A host can invite one to
    a game that it `plays`.
    """
    return reply(call.service.bot_accounts.online(**call.query))

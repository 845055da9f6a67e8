"""Players and their tokens."""

from flask import Response
from msgspec import Struct

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.bodies import NoBody, SignUp
from service.api.schemas.queries import MyGamesQuery
from service.app.access.players import NewPlayer, NewToken, Player, Token
from service.app.catalog.lists import GamePage

routes = Routes("players", "Who plays. A name is all that it takes.")


class TokenList(Struct):
    """A player's tokens, oldest first."""

    tokens: list[Token]


@routes(
    "POST",
    "/v1/players",
    body=SignUp(),
    example={"name": "North"},
    answers={201: Answer("The player, with a token.", NewPlayer)},
    issues_token=True,
)
def create_player(call: Call) -> Response:
    """Become a player

    The token is shown once and stored hashed. A player who never sits or hosts expires after
    30 days.
    """
    return reply(call.service.gate.sign_up(call.visitor, call.body["name"]), 201)


@routes("GET", "/v1/players/me", access="player", answers={200: Answer("You.", Player)})
def get_me(call: Call) -> Response:
    """Who am I"""
    return reply(Player(call.player.id, call.player.name))


@routes(
    "GET",
    "/v1/players/me/games",
    access="player",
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
    body=NoBody(),
    answers={201: Answer("The new token.", NewToken)},
    refusals=(409,),
    issues_token=True,
)
def create_token(call: Call) -> Response:
    """A token for another device"""
    return reply(call.service.players.add_token(call.player), 201)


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

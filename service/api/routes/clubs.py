"""Clubs and their members."""

from flask import Response

from service.api.call import Call
from service.api.replies import reply
from service.api.routing import Answer, Routes
from service.api.schemas.clubs import ClubChanges, MemberRequest, NewClub
from service.api.schemas.queries import ListQuery
from service.app.catalog.lists import GamePage
from service.app.clubs.view import Club, ClubList

routes = Routes("clubs", "A group's members, rules and tables. To others, a club does not exist.")

_THE_CLUB = Answer("The club.", Club)


@routes(
    "POST",
    "/v1/clubs",
    access="player",
    body=NewClub(),
    example={"name": "Thursday cards"},
    answers={201: _THE_CLUB},
    refusals=(403, 404, 409),
    cost=5,
)
def create_club(call: Call) -> Response:
    """Make a club

    You are its owner and first member, and your account no longer expires.
    """
    club = call.service.clubs.create(call.attempt, **call.body)
    response = reply(club, 201)
    response.headers["Location"] = f"/v1/clubs/{club.id}"
    return response


@routes(
    "GET",
    "/v1/players/me/clubs",
    access="player",
    answers={200: Answer("Your clubs.", ClubList)},
    refusals=(403,),
    cost=20,
)
def list_my_clubs(call: Call) -> Response:
    """My clubs"""
    return reply(call.service.clubs.mine(call.player))


@routes("GET", "/v1/clubs/{id}", access="player", answers={200: _THE_CLUB}, refusals=(403,), cost=5)
def get_club(call: Call) -> Response:
    """Look at a club

    For its members.
    """
    return reply(call.service.clubs.get(call.path["id"], call.player))


@routes(
    "PATCH",
    "/v1/clubs/{id}",
    access="player",
    body=ClubChanges(),
    example={"options": {"rummy": {"preset": "shanghai"}}},
    answers={200: _THE_CLUB},
    refusals=(403, 409),
    cost=5,
)
def update_club(call: Call) -> Response:
    """Rename a club, hand it over or set its house rules

    For its owner. Tables that are already made keep their options.
    """
    return reply(call.service.clubs.edit(call.path["id"], call.player, **call.body))


@routes(
    "POST",
    "/v1/clubs/{id}/members",
    access="player",
    body=MemberRequest(),
    example={"invite": "7k2m9x4q8w3n5r6t"},
    answers={200: _THE_CLUB},
    refusals=(403, 409),
    cost=5,
)
def join_club(call: Call) -> Response:
    """Join a club

    Your account then no longer expires. Joining again changes nothing.
    """
    clubs, invite = call.service.clubs, call.body["invite"]
    return reply(clubs.join(call.path["id"], call.visitor, call.attempt, invite))


@routes(
    "GET",
    "/v1/clubs/{id}/games",
    access="player",
    query=ListQuery(),
    answers={200: Answer("A page of games.", GamePage)},
    refusals=(403,),
    cost=5,
)
def list_club_games(call: Call) -> Response:
    """A club's tables, newest first

    For its members.
    """
    return reply(call.service.clubs.games(call.path["id"], call.player, **call.query))


@routes(
    "DELETE",
    "/v1/clubs/{id}/members/{player}",
    access="player",
    answers={204: Answer("They are no member any more.")},
    refusals=(403, 409),
)
def remove_member(call: Call) -> Response:
    """Leave a club, or as its owner remove a member

    A removal changes the invite code. The owner can leave only as the last member, and that
    deletes the club.
    """
    call.service.clubs.remove(call.path["id"], call.player, call.path["player"])
    return Response(status=204)


@routes(
    "DELETE",
    "/v1/clubs/{id}",
    access="player",
    answers={204: Answer("It is gone.")},
    refusals=(403,),
)
def delete_club(call: Call) -> Response:
    """Delete a club

    For its owner. Its standings go with it. Its games stay, and running ones go on.
    """
    call.service.clubs.delete(call.path["id"], call.player)
    return Response(status=204)

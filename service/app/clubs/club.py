"""A club as it is stored, and the rules for changing it. A change that gives None ends the club."""

from hmac import compare_digest

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from service.app.errors import ErrorCode
from service.games.errors import Forbidden, Missing, Refusal
from service.games.options import Given
from service.store import keys
from service.store.database import Unavailable

MOST_MEMBERS = 100

HouseRules = dict[str, Given]
"""Options, by the name of their game."""


class Club(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Its fields are stored format."""

    id: str
    name: str
    owner: str
    invite: str
    members: dict[str, int]
    """When each joined, the earliest first."""
    options: HouseRules


_decode = msgspec.json.Decoder(Club).decode


def decode(stored: bytes) -> Club:
    try:
        return _decode(stored)
    except msgspec.ValidationError as error:
        raise Unavailable(f"a club was written by a newer version: {error}") from None


def new_invite() -> str:
    """80 random bits, since it stands for years."""
    return keys.random_text(16)


def as_member(club: Club | None, player: str) -> Club:
    """To anyone else, a club is like one that does not exist."""
    if club is None or player not in club.members:
        raise Missing(ErrorCode.NO_SUCH_CLUB, "You are in no club with this id.")
    return club


def as_owner(club: Club | None, player: str, what: str) -> Club:
    club = as_member(club, player)
    if club.owner != player:
        raise Forbidden(ErrorCode.NOT_OWNER, f"Only the club's owner can {what}.")
    return club


def joined(club: Club | None, player: str, invite: str, now: int) -> Club:
    if club and player in club.members:
        return club
    if club is None or not compare_digest(invite.encode(), club.invite.encode()):
        raise Forbidden(
            ErrorCode.WRONG_CLUB_INVITE,
            "This invite leads to no club: it is wrong, or was replaced. Ask the club's owner.",
        )
    if len(club.members) >= MOST_MEMBERS:
        raise Refusal(ErrorCode.CLUB_FULL, f"A club may have {MOST_MEMBERS} members.")
    return replace(club, members={**club.members, player: now})


def edited(
    club: Club | None, by: str, name: str | None, owner: str | None, options: HouseRules | None
) -> Club:
    """Whoever has handed the club over may send that request again, and it changes nothing."""
    old = as_member(club, by)
    new = replace(
        old,
        name=name or old.name,
        owner=owner or old.owner,
        options=old.options if options is None else options,
    )
    if owner is None or new != old:
        as_owner(old, by, "change it")
    if new.owner not in new.members:
        raise Refusal(ErrorCode.NO_SUCH_MEMBER, "A club can be handed only to one of its members.")
    return new


def require_can_leave(club: Club, player: str) -> None:
    if club.owner == player and len(club.members) > 1:
        raise Refusal(
            ErrorCode.OWNS_CLUB,
            f"You own the club “{club.name}”. Hand it to another member, or delete it, first.",
        )


def left(club: Club | None, player: str) -> Club | None:
    require_can_leave(as_member(club, player), player)
    return without(club, player)


def removed(club: Club | None, by: str, player: str) -> Club | None:
    club = as_owner(club, by, "remove a member")
    if player not in club.members:
        raise Missing(ErrorCode.NO_SUCH_MEMBER, "This club has no such member.")
    return shut_out(club, player)


def shut_out(club: Club | None, player: str) -> Club | None:
    """With a new code, since they know the old one."""
    if club is None or player not in club.members:
        return club
    return without(replace(club, invite=new_invite()), player)


def without(club: Club | None, player: str) -> Club | None:
    """An owner is followed by the member of longest standing."""
    members = {id_: at for id_, at in club.members.items() if id_ != player} if club else {}
    if club is None or not members:
        return None
    owner = club.owner if club.owner in members else next(iter(members))
    return replace(club, owner=owner, members=members)

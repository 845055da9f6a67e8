"""What a member sees of a club."""

from collections.abc import Mapping

from msgspec import UNSET, Struct, UnsetType

from service.app.clubs import club as stored
from service.table.names import labels
from service.table.state import Member
from service.table.times import Timestamp, timestamp


class ClubMember(Struct, frozen=True):
    """A member, by today's name. `label` tells apart those whose names look alike."""

    id: str
    name: str
    label: str
    joined_at: Timestamp


class Club(Struct, frozen=True):
    """A club, with its `members` in the order of joining. `options` has its house rules by game.
    Only its `owner` gets `invite`.
    """

    id: str
    name: str
    owner: str
    members: list[ClubMember]
    options: stored.HouseRules
    invite: str | UnsetType = UNSET


class ClubList(Struct, frozen=True):
    """A player's clubs, in the order of joining."""

    clubs: list[Club]


def shown(club: stored.Club, reader: str, names: Mapping[str, str]) -> Club:
    """A member with no name is being erased, and is left out."""
    known = [Member(id_, names[id_], since=at) for id_, at in club.members.items() if id_ in names]
    label = labels(known)
    members = [ClubMember(m.id, m.name, label[m.id], timestamp(m.since)) for m in known]
    invite = club.invite if reader == club.owner else UNSET
    return Club(club.id, club.name, club.owner, members, club.options, invite)

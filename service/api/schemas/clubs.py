"""The bodies of requests about clubs and invitations."""

from marshmallow import fields

from service.api.schemas.bodies import optional
from service.api.schemas.fields import InviteCode, Name, Text
from service.api.schemas.loading import Strict

_MOST_NAME_LENGTH = 60
_OPTIONS = "The house rules: for each game's name, options as a table takes them."


class NewClub(Strict):
    """A new club."""

    name = Name(_MOST_NAME_LENGTH, shortest=1, required=True)
    options = fields.Dict(**optional(_OPTIONS))


class ClubChanges(Strict):
    """What is to change. The rest stays."""

    name = Name(_MOST_NAME_LENGTH, shortest=1, **optional("Its new name."))
    owner = Text(64, shortest=1, **optional("The id of the member who is to own it."))
    options = fields.Dict(**optional(f"{_OPTIONS} They replace those of every game."))


class MemberRequest(Strict):
    """The code that the club's owner has given you."""

    invite = InviteCode(64, required=True)


class InvitationRequest(Strict):
    """Whom to invite, by their id."""

    player = Text(64, shortest=1, required=True)

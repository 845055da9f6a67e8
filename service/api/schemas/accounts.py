"""The bodies of requests about a player's own account."""

from collections.abc import Callable
from typing import get_args

from marshmallow import ValidationError, fields, validate

from service.api.schemas.bodies import optional
from service.api.schemas.fields import Name, Text
from service.api.schemas.loading import Strict
from service.app.access.tokens import Scope
from service.app.vocabulary import GAMES

MOST_NAME_LENGTH = 40
MOST_CODE_LENGTH = 200


def _label() -> Text:
    return Text(60, **optional("What the list of your tokens calls this one."))


def _whole_characters(text: str) -> None:
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise ValidationError("Must be text.")


def _code(description: str, *, required: bool = False) -> fields.String:
    """Not `Text`, since a code that is pasted may have a line break in it."""
    description += " Letter case, spaces and hyphens do not count."
    about = {"metadata": {"description": description}} if required else optional(description)
    checks: list[Callable[[str], object]] = [
        validate.Length(max=MOST_CODE_LENGTH),
        _whole_characters,
    ]
    return fields.String(required=required, validate=checks, **about)


class SignUp(Strict):
    """A new player."""

    name = Name(MOST_NAME_LENGTH, shortest=1, required=True)
    code = _code("The sign-up code, on a server that asks for one.")
    label = _label()
    plays = fields.List(
        fields.String(validate=validate.OneOf(GAMES)),
        validate=validate.Length(min=1, error="Must name a game. For a person, leave it out."),
        **optional("Makes a bot account, which any host can invite to these games."),
    )


class Renaming(Strict):
    """Your new name."""

    name = Name(MOST_NAME_LENGTH, shortest=1, required=True)


class TokenRequest(Strict):
    """Nothing is needed."""

    label = _label()
    scope = fields.String(
        validate=validate.OneOf(get_args(Scope)),
        **optional(
            "`read` changes nothing and sees no `invite`. `play` also acts at tables. `full` also "
            "manages the account, its tokens and its clubs.",
            default="full",
        ),
    )


class CodeConfirmation(Strict):
    """Nothing is needed until you have a recovery code."""

    code = _code("Your present recovery code.")


class RecoveryRequest(Strict):
    """Whose account to enter."""

    code = _code("A recovery code.", required=True)
    label = _label()

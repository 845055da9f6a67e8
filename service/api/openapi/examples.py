"""Example answers, from the sample game."""

from functools import cache

import msgspec
from msgspec import Raw

from service.api.openapi.naming import Json
from service.api.problems import ProblemDocument
from service.app import sample_game
from service.app.access.bot_accounts import BotPage, OnlineBot
from service.app.access.players import NewPlayer, Player
from service.app.access.tokens import NewToken, Token
from service.app.catalog import indexes
from service.app.catalog.lists import GamePage
from service.app.clubs.view import Club, ClubList, ClubMember
from service.app.coaching.review import Remark, Review, SeatReview
from service.app.fairness.audit import CHECKS
from service.app.fairness.proofs import Audit, CheckResult
from service.app.notices.notice import Notice
from service.app.notices.reading import NoticePage
from service.app.results.profiles import GameRecord, Profile
from service.app.results.standings import Standing, StandingList
from service.app.sample_game import AT, PLAYER
from service.app.streaming import frames
from service.app.streaming.chat import ChatHistory, ChatMessage
from service.app.streaming.frames import Rendering
from service.app.streaming.presence import Presence
from service.app.streaming.replay import ReplayFrame, ReplayPage
from service.app.streaming.views import EventPage
from service.app.vocabulary import GAMES, timestamp

_TOKEN = f"{PLAYER}.p5v0zc.EXAMPLE"


@cache
def answers() -> Json:
    """By the name of their schema."""
    me, dealt, moved, undo = sample_game.play()
    event, view = Raw(Rendering(moved).event(me)), Raw(Rendering(moved).view(me))
    token = Token("p5v0zc", timestamp(AT), current=True, label="Tablet", scope="full")
    said = ChatMessage(str(AT), timestamp(AT), PLAYER, "North", "Good luck!")
    notice = Notice(f"{AT}-0", timestamp(AT), "your_turn", dealt.table.id, dealt.seq, None)
    members = [ClubMember(PLAYER, "North", "North", timestamp(AT))]
    club = Club("c4n8w2k7q9x3m5r6t0v1yz", "Thursday cards", PLAYER, members, {}, "7k2m9x4q8w3n5r6t")
    play = {"type": "play", "card": "AS", "from": "nertz", "to": "foundation"}
    text = (
        "North flipped while A♠ could go from the Nertz pile to a foundation, "
        "which was worth 3 points."
    )
    remark = Remark(41, 1, 0, PLAYER, "nertz_card_left", "blunder", Raw(frames.encode(play)), text)
    found = {
        "Player": Player(PLAYER, "North", None, "person", ()),
        "BotPage": BotPage([OnlineBot("b8q2w5k9x4m7n", "Counter", ("rummy",))], None),
        "RecoveryCode": {"code": f"{PLAYER}-r3t6y-0p9a8-s7d6f-5g4h3"},
        "SignUpPolicy": {"mode": "open"},
        "NewPlayer": NewPlayer(PLAYER, "North", _TOKEN),
        "NewToken": NewToken(token.id, token.created_at, False, token.label, "play", _TOKEN),
        "TokenList": {"tokens": [token]},
        "Ticket": {"ticket": f"{PLAYER}.p5v0zc.player-EXAMPLE"},
        "View": Raw(Rendering(dealt).view(me)),
        "MoveResult": Raw(Rendering(moved).move_result(me)),
        "GamePage": GamePage([indexes.summary(moved.table)], None),
        "EventPage": EventPage([event], moved.seq, reset=False),
        "Message": {"id": str(moved.seq), "data": Rendering(moved).frame(me, views=False).decode()},
        "NoticePage": NoticePage([notice], notice.id),
        "NoticeMessage": {"id": notice.id, "data": frames.encode(notice).decode()},
        "ReplayPage": ReplayPage([ReplayFrame(moved.seq, event, view, None)], moved.seq),
        "UndoView": undo,
        "UndoList": {"undos": [undo]},
        "Audit": Audit(
            True,
            moved.seq,
            seed=moved.table.setup.opened.seed,
            seed_hash=moved.table.setup.opened.seed_hash,
            final_hash=moved.hash.hex(),
            checks=[CheckResult(check, ok=True) for check in CHECKS],
        ),
        "Review": Review("done", (SeatReview(0, 212, 0, 1), SeatReview(1, 230, 0, 0)), (remark,)),
        "Hint": {
            "move": {"type": "flip"},
            "text": "Flip: none of your cards has a place now.",
            "seq": dealt.seq,
        },
        "ChatMessage": said,
        "ChatHistory": ChatHistory([said]),
        "Presence": Presence(3, [PLAYER]),
        "Club": club,
        "ClubList": ClubList([club]),
        "Profile": Profile(
            PLAYER, "North", "person", (), dict.fromkeys(GAMES, GameRecord(12, 5, 1))
        ),
        "StandingList": StandingList([Standing(PLAYER, "North", 12, 5, 1, 87.25)]),
        "Health": {"status": "ok"},
        "ProblemDocument": ProblemDocument(
            "about:blank",
            "Conflict",
            409,
            "colours_must_alternate",
            "7H cannot go on 8D: colours must alternate.",
        ),
    }
    decoded: Json = msgspec.json.decode(frames.encode(found))
    return decoded

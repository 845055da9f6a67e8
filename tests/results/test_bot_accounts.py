"""What a bot account's games count for."""

from tests.support.results import QUICK_NERTZ


def test_a_bot_account_has_a_record_and_no_place_in_the_standings(club):
    bot = club.post(None, "/v1/players", {"name": "Counter", "plays": ["nertz"]})
    game = club.lobby(club.north, "nertz", QUICK_NERTZ, club=club.id)
    club.post(club.north, f"{game}/invitations", {"player": bot["id"]})
    club.post(bot, f"{game}/seats")
    club.post(club.north, f"{game}/start")
    while not club.table(game).ended:
        club.wait(game)
    club.carry_out_what_is_owed()
    assert club.record(bot) == club.record(club.north) == {"played": 1, "won": 1, "left": 0}
    assert [each["name"] for each in club.standings("nertz")] == ["North"]

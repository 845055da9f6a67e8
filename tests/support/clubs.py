"""Making clubs and their tables, with a `Client`. Each is given as its path."""

from tests.support.client import id_of


def club_of(owner, *members, **body):
    club = "/v1/clubs/" + owner.post("/v1/clubs", {"name": "Thursday cards", **body}, 201)["id"]
    for member in members:
        join(owner, club, member)
    return club


def join(owner, club, player):
    player.post(f"{club}/members", {"invite": owner.get(club)["invite"]})


def member_ids(reader, club):
    return [each["id"] for each in reader.get(club)["members"]]


def club_table(host, club, game="rummy", **body):
    made = host.post("/v1/games", {"game": game, "club": id_of(club), **body}, 201)
    return f"/v1/games/{made['id']}"

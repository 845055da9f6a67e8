"""The coach of each game."""

from workers.coach.coach import MakeCoach
from workers.coach.nertz.coach import NertzCoach
from workers.coach.rummy.coach import RummyCoach

COACHES: dict[str, MakeCoach] = {"nertz": NertzCoach, "rummy": RummyCoach}

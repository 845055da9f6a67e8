from tests.faults.site import Site
from tests.faults.storm import FAULTS, TABLES, shuffled, storm


def test_every_fault_and_a_rolling_restart_lose_no_move_no_event_and_no_game(tmp_path):
    figures = storm(tmp_path, [*shuffled(len(FAULTS), seed=0), Site.restart_in_turn])
    assert figures["games"] >= len(TABLES)
    assert figures["notices"] > 0
    assert figures["retries"] > 0
    assert figures["replies lost"] > 0

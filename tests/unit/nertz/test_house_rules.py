"""Play under each house rule."""

import pytest

from service.games.errors import Invalid
from tests.support.driver import Driver, layout, nertz


def test_the_caller_alone_gets_the_bonus_and_the_rest_pay_the_tables_penalty():
    table = nertz(layout("AS"), layout("KD QD"), layout(), call_bonus=10, nertz_penalty=5)
    table.move(0, "play AS nertz foundation", "call_nertz")
    assert [seat.total for seat in table.view().seats] == [11, -10, 0]


def test_further_work_piles_come_out_of_the_stock():
    own = Driver("nertz", {"work_piles": 6}).start(2).board.layouts[0]
    assert ([len(pile) for pile in own.work], len(own.stock)) == ([1] * 6, 33)


def test_a_move_can_name_only_the_piles_that_the_table_has():
    table = nertz(layout("9S 8S"), work_piles=5)
    table.move(0, "play 8S nertz work:4")
    with pytest.raises(Invalid) as raised:
        table.move(0, "play 9S nertz work:5")
    assert raised.value.field == "to"

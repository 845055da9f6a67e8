"""A match's result, or the fault that stopped it, for a person to read."""

from collections.abc import Sequence

from workers.arena.entrants import view_json
from workers.arena.faults import BotFault
from workers.arena.functions import traceback_text
from workers.arena.match import Standing


def standings_text(standings: Sequence[Standing]) -> str:
    rows = [("Bot", "Win share", "95% interval", "Mean score", "95% interval")]
    for each in standings:
        scores = each.mean_score_interval
        rows.append(
            (
                each.level,
                f"{each.win_share:.1%}",
                "{:.1%} to {:.1%}".format(*each.win_share_interval),
                f"{each.mean_score:.1f}",
                "{:.1f} to {:.1f}".format(*scores) if scores else "-",
            )
        )
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
        for name, *figures in rows
    )


def fault_text(fault: BotFault, game_number: int) -> str:
    table = fault.table
    return (
        f"{fault}\n"
        f"This was in game {game_number}, round {table.current.number}, at seat {fault.seat}.\n"
        f"{traceback_text(fault)}"
        f"Its view was:\n{view_json(table, fault.seat).decode()}"
    )

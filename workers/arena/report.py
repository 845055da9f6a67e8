"""A match's result, or the fault that stopped it, for a person to read."""

from collections.abc import Sequence

from msgspec.structs import replace

from workers.arena.entrants import view_json
from workers.arena.faults import BotFault
from workers.arena.functions import traceback_text
from workers.arena.ladder import Rung
from workers.arena.match import Standing


def standings_text(standings: Sequence[Standing]) -> str:
    rows: list[Sequence[str]] = [("Bot", "Win share", "95% interval", "Mean score", "95% interval")]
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
    return _columns(rows)


def ladder_text(ladder: Sequence[Rung]) -> str:
    width = len(str(len(ladder)))
    named = [replace(rung, level=f"{rung.rank:>{width}}. {rung.level}") for rung in ladder]
    rows = [["Win share against", *(f"{rung.rank}." for rung in ladder)]]
    for rung in named:
        shares = {each.entrant: f"{each.win_share:.1%}" for each in rung.against}
        rows.append([rung.level, *(shares.get(rival.entrant, "-") for rival in ladder)])
    return f"{standings_text(named)}\n\n{_columns(rows)}"


def _columns(rows: Sequence[Sequence[str]]) -> str:
    name_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "   ".join([name.ljust(name_width), *map(str.rjust, figures, widths)])
        for name, *figures in rows
    )


def fault_text(fault: BotFault, game: str) -> str:
    table = fault.table
    return (
        f"{fault}\n"
        f"This was in {game}, round {table.current.number}, at seat {fault.seat}.\n"
        f"{traceback_text(fault)}"
        f"Its view was:\n{view_json(table, fault.seat).decode()}"
    )

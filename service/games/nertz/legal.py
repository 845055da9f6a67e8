"""Every move that a seat may make, and which seats the round waits for."""

from collections.abc import Iterator
from functools import lru_cache

from service.games.cards import ACE, RANK, Card, Pile
from service.games.nertz import piles
from service.games.nertz.board import Board, Foundation, Layout
from service.games.nertz.moves import WORK, CallNertz, Flip, NertzMove, Play, Source, Stuck


def legal_moves(board: Board, seat: int) -> list[NertzMove]:
    if board.opens_at is not None:
        return []
    layout = board.layouts[seat]
    in_sight = Layout(layout.nertz[-1:], layout.work, (), layout.waste[-1:])
    moves: list[NertzMove] = [*_plays(in_sight, board.foundations, board.ruleset.sequence_to_space)]
    if layout.stock or layout.waste:
        moves.append(Flip())
    if seat not in board.stuck:
        moves.append(Stuck())
    if not layout.nertz:
        moves.append(CallNertz())
    return moves


def waiting_for(board: Board) -> tuple[int, ...]:
    if board.opens_at is not None:
        return ()
    return tuple([seat for seat in range(len(board.layouts)) if seat not in board.stuck])


def waiting_since(board: Board, seat: int) -> int:
    return board.prompted_at[seat]


def prompts(board: Board) -> dict[int, int]:
    return {seat: board.prompted_at[seat] for seat in waiting_for(board)}


@lru_cache(maxsize=2048)
def _plays(layout: Layout, foundations: tuple[Foundation, ...], to_space: bool) -> tuple[Play, ...]:
    """Cached, because most moves leave every other seat's plays as they were."""
    return tuple(_each_play(layout, piles.wanted(foundations), to_space))


def _each_play(layout: Layout, wanted: dict[Card, list[int]], to_space: bool) -> Iterator[Play]:
    for source, cards in _liftable(layout):
        card = cards[0]
        if len(cards) == 1:
            if RANK.get(card) == ACE:
                yield Play(card, source, "foundation")
            for index in wanted.get(card, ()):
                yield Play(card, source, f"foundation:{index}")
        for target, pile in zip(WORK, layout.work, strict=False):
            if target != source and piles.fits_work(cards, pile, sequence_to_space=to_space):
                is_lower_joker = card in cards[1:]
                yield Play(card, source, target, len(cards) if is_lower_joker else None)


def _liftable(layout: Layout) -> Iterator[tuple[Source, Pile]]:
    if layout.nertz:
        yield "nertz", layout.nertz[-1:]
    if layout.waste:
        yield "waste", layout.waste[-1:]
    for source, pile in zip(WORK, layout.work, strict=False):
        for depth in range(len(pile)):
            yield source, pile[depth:]

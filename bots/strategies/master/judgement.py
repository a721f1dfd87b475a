"""Weighs the signs of a choice against each other: a network with one hidden layer, fitted by playing games."""

from operator import mul
from pathlib import Path

from msgspec import Struct, json


class Unit(Struct, frozen=True):
    counts_for: float
    weights: tuple[float, ...]  # one for each sign


def _load(name: str) -> tuple[Unit, ...]:
    return json.decode(Path(__file__).with_name(name).read_bytes(), type=tuple[Unit, ...])


CALLS = _load("calls.json")  # above zero, calling is better than letting it go
PLAYS = _load("plays.json")  # the highest of a turn's plays is the best


def merit(units: tuple[Unit, ...], signs: list[float]) -> float:
    return sum([unit.counts_for * max(0.0, sum(map(mul, unit.weights, signs))) for unit in units])

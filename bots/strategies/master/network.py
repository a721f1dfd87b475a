"""Scores a choice from its features, by a small network that `python -m bots.training.master` fits."""

from functools import cache
from operator import mul
from pathlib import Path

from msgspec import Struct, json

Features = dict[str, float]

FOLDER = Path(__file__).parent


class Layer(Struct, frozen=True):
    weights: list[list[float]]  # for each unit, one for each input
    biases: list[float]


class Network(Struct, frozen=True):
    features: list[str]  # the names of its inputs, in order
    layers: list[Layer]  # with a ReLU between each and the next

    def score(self, features: Features) -> float:
        if list(features) != self.features:
            raise ValueError("Master's weights were fitted to other features. Run python -m bots.training.master.")
        values = list(features.values())
        for depth, layer in enumerate(self.layers):
            inputs = [max(0.0, value) for value in values] if depth else values
            values = [sum(map(mul, unit, inputs), bias) for unit, bias in zip(layer.weights, layer.biases, strict=True)]
        return values[0]


@cache
def shipped(name: str) -> Network:
    """`calls` is above zero when calling beats letting it go. `plays` is highest for the best play of a turn."""
    return json.decode((FOLDER / f"{name}.json").read_bytes(), type=Network)

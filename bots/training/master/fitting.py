"""Networks as arrays, and fitting them to examples. autograd supplies the gradients and Adam."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.misc.optimizers import adam
from autograd.tracer import getval
from numpy.typing import NDArray

from bots.strategies.master.network import Layer, Network

Array = NDArray[Any]
Traced = Any  # an array, or autograd's stand-in for one while it takes a gradient
Weights = list[tuple[Array, Array]]  # each layer's matrix and biases
Loss = Callable[[Traced, Array, Array], Traced]  # from scores, targets, and which of them are real

RULED_OUT = -30.0  # the score of padding, which a softmax gives no chance


class Examples(NamedTuple):
    """Each example is a few options to be compared, with a row of features and a target for each."""

    rows: Array
    targets: Array
    sizes: Array  # how many rows each example has


def joined(parts: Sequence[Examples]) -> Examples:
    return Examples(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def random_weights(widths: Sequence[int], rng: np.random.Generator) -> Weights:
    return [
        (rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32), np.zeros(units, np.float32))
        for inputs, units in pairwise(widths)
    ]


def scores(weights: Weights, rows: Traced) -> Traced:
    for matrix, biases in weights[:-1]:
        rows = anp.dot(rows, matrix) + biases
        rows = rows * (getval(rows) > 0)
    matrix, biases = weights[-1]
    return (anp.dot(rows, matrix) + biases)[:, 0]


def log_chances(scored: Traced, real: Array) -> Traced:
    """The log of the softmax of each line."""
    scored = anp.where(real, scored, RULED_OUT)
    scored = scored - np.max(getval(scored), axis=1, keepdims=True)
    return scored - anp.log(anp.sum(anp.exp(scored), axis=1, keepdims=True))


def fit(
    weights: Weights, examples: Examples, loss: Loss, steps: int, batch: int, rate: float, rng: np.random.Generator
) -> Weights:
    """Gives the mean of the weights over the later steps, which is steadier than the last."""
    starts = np.cumsum(examples.sizes) - examples.sizes
    later: list[Weights] = []

    def batch_loss(weights: Weights, step: int) -> Traced:
        picked = rng.integers(len(starts), size=batch)
        sizes = examples.sizes[picked]
        option = np.arange(sizes.max())
        real = option < sizes[:, None]
        rows = np.where(real, starts[picked, None] + option, 0)
        scored = scores(weights, examples.rows[rows[real]].astype(np.float32))
        return loss(scored[np.cumsum(real).reshape(real.shape) - 1], examples.targets[rows] * real, real) / batch

    def keep(weights: Weights, step: int, gradient: Weights) -> None:
        if step >= steps // 2:
            later.append(weights)

    adam(grad(batch_loss), weights, keep, num_iters=steps, step_size=rate, b2=0.99)
    layers = (zip(*layer, strict=True) for layer in zip(*later, strict=True))
    return [(_mean(matrices), _mean(biases)) for matrices, biases in layers]


def _mean(arrays: Sequence[Array]) -> Array:
    return np.asarray(np.mean(arrays, 0, np.float32))


def as_network(weights: Weights, features: list[str]) -> Network:
    layers = [Layer(*(part.T.astype(float).round(3).tolist() for part in layer)) for layer in weights]
    return Network(features, layers)

"""The weight of one point."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import line, strokes
from course_content.steps import log_steps, padded
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, least_squares
from course_utils.plots import GREY, ORANGE, PAPER, number


def one_weight(x: ArrayLike, y: ArrayLike, point: int) -> Explorer:
    """Change the weight of the point at position `point`, while all the others keep weight 1."""
    X, ys = design_matrix(x), inputs.vector("y", y)
    xs = X[:, 1]

    def fitted(weight: float) -> Array:
        weights = np.ones(len(xs))
        weights[point] = weight
        return X @ least_squares(X, ys, weights)

    ax = plots.axes("x", "y", xlim=padded(xs), ylim=padded(ys, 0.12))
    plots.points(ax, np.delete(xs, point), np.delete(ys, point))
    ax.plot(xs, fitted(1), "--", color=GREY, label="all weights 1")
    fit, miss = line(ax, label="weighted fit"), line(ax, ORANGE, ":")
    label = "the point whose weight changes"
    ax.plot(xs[point], ys[point], "o", color=ORANGE, markerfacecolor=PAPER, label=label)
    steps = log_steps(0.1, 1000)
    # The dot grows by uncovering ever larger discs.
    discs = [plots.points(ax, [], [], color=ORANGE, ms=9 * w**0.17, zorder=3) for w in steps]

    def caption(weight: float, gap: float) -> str:
        return f"Weight {number(weight)}: the line misses this point by {gap:.2f}"

    def draw(weight: Table) -> Scene:
        prediction = each(fitted, weight)
        there = prediction[..., [point]]
        moves = [
            Move(fit, xs, prediction),
            Move(miss, xs[point], strokes(ys[point], there)),
        ]
        for disc, least in zip(discs, steps, strict=True):
            moves.append(Move(disc, xs[point], ys[point], first=1 * (weight >= least)))
        return moves, each(caption, weight, abs(there - ys[point]))

    control = Control("weight", [0.0, *steps], 3)
    alt = "A line that tilts towards one stray point as that point's weight grows."
    return Explorer(plots.figure_of(ax), [control], draw, alt)

"""Newton's method for logistic regression, one weighted fit at a time."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import line
from course_content.steps import padded
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, least_squares
from course_utils.plots import BLUE, INK, ORANGE, number

from .questions import sigmoid

_STEPS = 7
_DIAMETERS = np.arange(3, 17)  # In points. The largest stands for the largest weight, 1/4.


def newton_steps(x: ArrayLike, y: ArrayLike, xlabel: str = "x") -> Explorer:
    """The logistic curve after each step, beside the weighted line that gives the next curve."""
    xs, ys = inputs.vector("x", x), inputs.vector("y", y)
    if set(ys) != {0, 1}:
        raise ValueError("y must hold only 0s and 1s, and some of each")
    X, weights, responses = design_matrix(xs), [], []
    thetas: list[Array] = [np.zeros(2)]
    for _ in range(_STEPS + 1):
        s = X @ thetas[-1]
        # p(1 − p), and (y − p)/w as 1/p or −1/(1 − p), in forms that survive p rounding to 1.
        weights.append(sigmoid(s) * sigmoid(-s))
        responses.append(s + np.where(ys == 1, 1 / sigmoid(s), -1 / sigmoid(-s)))
        thetas.append(least_squares(X, responses[-1], weights[-1]))

    grid = np.linspace(*padded(xs, 0.05), 120)
    figure = plots.figure(4.3)
    left, right = figure.subplots(1, 2)
    limits = grid[0], grid[-1]
    plots.label(left, xlabel, "probability", xlim=limits, ylim=(-0.1, 1.1), title="the responses y")
    plots.label(right, xlabel, "log-odds", xlim=limits, ylim=(-15, 15))
    right.set_title("the working responses z")
    dots = [
        [plots.points(ax, [], [], color=INK, alpha=0.35, markersize=size) for size in _DIAMETERS]
        for ax in (left, right)
    ]
    curve, current = line(left, BLUE, label="current fit"), line(right, BLUE)
    following = line(right, ORANGE, "--", label="weighted line: the next fit")
    dots[0][-3].set_label("area shows weight")

    def caption(step: int) -> str:
        s = X @ thetas[step]
        loss = np.sum(np.logaddexp(0, s) - ys * s)
        return (
            f"Step {step}: slope {number(thetas[step][1])}, loss {loss:.2f}. "
            f"Next slope {number(thetas[step + 1][1])}"
        )

    def draw(step: Table) -> Scene:
        now, then = each(lambda k: thetas[k], step), each(lambda k: thetas[k + 1], step)
        w, z = each(lambda k: weights[k], step), each(lambda k: responses[k], step)
        sizes = np.maximum(np.round(_DIAMETERS[-1] * np.sqrt(4 * w)), _DIAMETERS[0])
        moves = [
            Move(dot, xs, np.where(sizes == size, heights, np.nan))
            for panel, heights in zip(dots, [ys, z], strict=True)
            for dot, size in zip(panel, _DIAMETERS, strict=True)
        ]
        moves += [
            Move(curve, grid, sigmoid(now @ design_matrix(grid).T)),
            Move(current, np.array(limits), now @ design_matrix(limits).T),
            Move(following, np.array(limits), then @ design_matrix(limits).T),
        ]
        return moves, each(caption, step)

    alt = (
        "A logistic curve through responses of 0 and 1, beside the weighted line through their "
        "working responses. The dots are largest where the curve is near one half."
    )
    return Explorer(figure, [Control("Newton steps", range(_STEPS + 1), 2, play=True)], draw, alt)

"""The learning-rate explorer."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import handle, line, loss_contours
from course_content.steps import even_steps, padded, round_step
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.descent import gradient_descent
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, ridge
from course_utils.plots import BLUE, GREY, PALE, number

_MOST_STEPS = 60


def learning_rate(
    x: ArrayLike, y: ArrayLike, mu: float = 0.0, *, marks: bool = True, eta: float | None = None
) -> Explorer:
    """Gradient descent for a line: its path, its distance from the least loss, and the line.

    `marks` puts the best rate and the limit on the slider, and `eta` says where it starts.
    """
    X, ys = design_matrix(x), inputs.vector("y", y)
    best = ridge(X, ys, mu)
    curvature = X.T @ X + mu * np.eye(2)
    flattest, steepest = np.linalg.eigvalsh(2 * curvature)
    ideal, limit = 2 / (flattest + steepest), 2 / steepest
    step = round_step(limit / 50)
    stops = [*even_steps(step, 1.24 * limit, step), *([ideal, limit] if marks else [])]
    rates = sorted({number(rate): rate for rate in stops}.values())
    # Below `brisk`, a step removes less than 15% of the error, and could remove twice as much.
    brisk = min(0.15 / flattest, ideal / 2)

    def descend(rate: float, steps: int = _MOST_STEPS) -> Array:
        """The path, which stays at its last point if it overflows."""
        path = gradient_descent(X, ys, rate, steps, mu).path
        return np.pad(path, [(0, steps + 1 - len(path)), (0, 0)], "edge")

    figure = plots.figure(4.8)
    ax = figure.subplot_mosaic([["path", "gap"], ["path", "line"]], width_ratios=[5, 4])
    widest = descend(limit)  # Frames every path that converges.
    middle = (widest.min(axis=0) + widest.max(axis=0)) / 2
    reach = 0.6 * np.ptp(widest, axis=0).max() or 1.0
    xlim, ylim = middle[:, None] + [[-1.15 * reach, 1.15 * reach], [-reach, reach]]
    plots.label(ax["path"], "intercept θ₀", "slope θ₁", xlim=xlim, ylim=ylim, aspect="equal")
    loss_contours(ax["path"], best, curvature)
    first_gap = float(best @ curvature @ best) or 1.0
    plots.label(ax["gap"], "step", "F − least F", yscale="log", xlim=(0, _MOST_STEPS))
    ax["gap"].set_ylim(1e-12 * first_gap, 100 * first_gap)
    plots.label(ax["line"], "x", "y", xlim=padded(X[:, 1]), ylim=padded([*ys, 0], 0.25))
    plots.points(ax["line"], X[:, 1], ys, markersize=5)
    ends = design_matrix(ax["line"].get_xlim())
    ax["line"].plot(ends[:, 1], ends @ best, "--", color=GREY, label="best line")

    path = line(ax["path"], BLUE, "o-", linewidth=1.3, markersize=4)
    here = handle(ax["path"], BLUE, markersize=8, zorder=2.5)
    to_come, gap = line(ax["gap"], PALE, linewidth=1.2), line(ax["gap"])
    fit = line(ax["line"], label="gradient descent")

    def caption(rate: float) -> str:
        factor = max(abs(1 - rate * flattest), abs(1 - rate * steepest))
        if np.isclose(rate, limit, rtol=1e-12, atol=0):
            verdict = "oscillating for ever: the error neither shrinks nor grows"
        elif rate > limit:
            verdict = f"diverging: each overshoot is {factor:.3f} times the last"
        else:
            name = "crawling" if rate < brisk else "converging" if rate <= ideal else "oscillating"
            verdict = f"{name}: each step leaves at most {factor:.1%} of the error"
        return f"η = {number(rate)}, {verdict}"

    def draw(rate: Table, steps: Table) -> Scene:
        last = max(_MOST_STEPS, int(steps.max()))
        thetas = np.array([[descend(r, last)] for r in rate.flat])
        now = thetas[:, 0, steps.ravel()]
        # Subtracting two nearly equal losses would bury a small gap in rounding error.
        with np.errstate(over="ignore"):
            gaps = np.vecdot((thetas - best) @ curvature, thetas - best)
        moves = [
            Move(path, thetas[..., 0], thetas[..., 1], first=steps + 1),
            Move(here, now[..., :1], now[..., 1:]),
            Move(to_come, np.arange(last + 1), gaps),
            Move(gap, np.arange(last + 1), gaps, first=steps + 1),
            Move(fit, ends[:, 1], now @ ends.T),
        ]
        return moves, each(caption, rate)

    named = {"best": ideal, "limit": limit} if marks else None
    controls = [
        Control("learning rate η", rates, limit / 9 if eta is None else eta, marks=named),
        Control("steps", range(_MOST_STEPS + 1), 25, along=ax["gap"].xaxis, play=True),
    ]
    alt = (
        "The path of gradient descent on the contours of the loss, the remaining loss on a log "
        "axis and the current line"
    )
    ending = ", with the best rate and the limit marked on the slider." if marks else "."
    return Explorer(figure, controls, draw, alt + ending)

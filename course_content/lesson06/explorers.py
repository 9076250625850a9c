"""The ridge penalty on a polynomial of high degree."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import line
from course_content.steps import log_steps, padded
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, ridge
from course_utils.plots import GREY, ORANGE, number


def penalty(x: ArrayLike, y: ArrayLike, degree: int) -> Explorer:
    """The fitted polynomial at each μ, beside the path of every coefficient."""
    X, xs, ys = design_matrix(x, degree), inputs.vector("x", x), inputs.vector("y", y)
    mus = log_steps(1e-8, 1e4, digits=(1, 2, 5))
    grid = np.linspace(*padded(xs, 0.04), 250)

    @cache
    def theta(mu: float) -> Array:
        return ridge(X, ys, mu)

    figure = plots.figure(4.3)
    left, right = figure.subplots(1, 2)
    plots.label(left, "x", "y", xlim=padded(grid, 0.02), ylim=padded([*ys, 0], 0.3))
    plots.points(left, xs, ys)
    right.set_yscale("symlog", linthresh=1, linscale=0.7)
    plots.label(right, "penalty μ", "coefficient", xscale="log", xticks=[1e-8, 1e-4, 1, 1e4])
    right.yaxis.set_major_formatter(lambda value, _: number(value))
    thetas = np.array([theta(mu) for mu in mus])
    right.plot(
        mus, thetas[:, 2:], "-", color=GREY, linewidth=1, label="coefficients of x², x³, ..."
    )
    right.plot(mus, thetas[:, :2], "--", color=ORANGE, label="intercept and slope")
    curve, marker = line(left, label=f"degree {degree} fit"), line(right, linewidth=1.5)

    def caption(mu: float) -> str:
        misfit, length = ((X @ theta(mu) - ys) ** 2).sum(), float(np.linalg.norm(theta(mu)))
        return (
            f"μ = {number(mu)}: squared residuals sum to {misfit:.3f}, and ‖θ‖ = {number(length)}"
        )

    def draw(mu: Table) -> Scene:
        heights = each(theta, mu) @ design_matrix(grid, degree).T
        moves = [Move(curve, grid, heights), Move(marker, mu, np.array(right.get_ylim()))]
        return moves, each(caption, mu)

    alt = "A polynomial that calms as the penalty grows, beside its coefficients shrinking to zero."
    return Explorer(figure, [Control("penalty μ", mus, 0.01, along=right.xaxis)], draw, alt)

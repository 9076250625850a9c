"""Fitting a line by hand."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import area, handle, line, loss_contours, strokes
from course_content.steps import fixed, padded, round_step
from course_utils import plots
from course_utils._numerics import inputs
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, least_squares
from course_utils.plots import BLUE, ORANGE


def line_by_hand(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Set the slope and intercept yourself; see each squared residual, and their sum."""
    X, ys = design_matrix(x), inputs.vector("y", y)
    xs, best = X[:, 1], least_squares(X, ys)
    least = ((X @ best - ys) ** 2).sum()
    step = round_step(np.abs(best).max() / 50)
    intercepts, slopes = (step * (round(value / step) + np.arange(-36, 25)) for value in best)

    figure = plots.figure(4.3)
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    plots.label(left, "x", "y", xlim=padded(xs, 0.3), ylim=padded(ys, 0.3), box_aspect=0.6)
    plots.label(right, "intercept θ₀", "slope θ₁", xlim=padded(intercepts), ylim=padded(slopes))
    plots.points(left, xs, ys)
    loss_contours(right, best, X.T @ X)
    squares = area(left, ORANGE, 0.16, edgecolor=ORANGE, label="squared residuals")
    fit, here = line(left, label="your line"), handle(right, BLUE)
    ends = np.array(left.get_xlim())
    x_per_y = 0.6 * np.ptp(ends) / np.ptp(left.get_ylim())  # Makes the squares square on screen.

    def draw(slope: Table, intercept: Table) -> Scene:
        # Each residual is the sum of these two. A square's corners are its point, moved by the
        # residual upwards, sideways or both.
        parts = slope * xs - ys, intercept + 0 * xs
        sideways = (-x_per_y * strokes(0, 0, part, part, 0) for part in parts)
        upwards = (strokes(0, part, part, 0, 0) for part in parts)
        loss = ((parts[0] + parts[1]) ** 2).sum(axis=-1, keepdims=True)
        moves = [
            Move(squares, (xs.repeat(6), *sideways), (ys.repeat(6), *upwards)),
            Move(fit, ends, (intercept, slope * ends)),
            Move(here, intercept, slope),
        ]
        ending = f". The least possible is {least:.2f}."
        return moves, ("Total area of the squares: J = ", each("{:.2f}".format, loss), ending)

    controls = [
        Control("slope θ₁", slopes.round(12).tolist(), slopes[16], fixed(step), right.yaxis),
        Control("intercept θ₀", intercepts.round(12).tolist(), best[0], fixed(step), right.xaxis),
    ]
    alt = "A line through points, with a square on each residual, beside a contour map of the loss."
    return Explorer(figure, controls, draw, alt)

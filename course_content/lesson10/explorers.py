"""Ridge regression on a hundred absorbances."""

import numpy as np

from course_content.parts import line
from course_content.steps import padded
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import ORANGE, PURPLE, number


def many_predictors(
    wavelengths: Array, mus: Array, coefficients: Array, training: Array, validation: Array
) -> Explorer:
    """The row of `coefficients` for each of `mus`, beside the two errors that it has."""
    coefficients = np.asarray(coefficients)
    largest = np.abs(coefficients).max(axis=1)

    figure = plots.figure(4.3)
    left, right = figure.subplots(1, 2, width_ratios=[4, 3])
    plots.label(left, "wavelength (nm)", "coefficient / largest", ylim=(-1.1, 1.1))
    left.set_xlim(padded(wavelengths, 0.02))
    plots.zero_line(left)
    plots.label(right, "penalty μ", "RMSE (% fat)", xscale="log", ylim=(0, 7))
    right.plot(mus, training, ":", color=PURPLE, label="training")
    right.plot(mus, validation, "-", color=ORANGE, label="cross-validation")
    curve, marker = line(left, linewidth=2), line(right, linewidth=1.5)

    def nearest(mu: float) -> int:
        return int(np.abs(np.log(np.divide(mus, mu))).argmin())

    def caption(i: int) -> str:
        return (
            f"μ = {number(mus[i])}: largest coefficient {number(largest[i])}; RMSE "
            f"{training[i]:.2f} in training, {validation[i]:.2f} in cross-validation"
        )

    def draw(mu: Table) -> Scene:
        row = each(nearest, mu)
        moves = [
            Move(curve, wavelengths, each(lambda i: coefficients[i] / largest[i], row)),
            Move(marker, np.take(mus, row), [0, 7]),
        ]
        return moves, each(caption, row)

    penalty = Control("penalty μ", list(mus), mus[np.argmin(validation)], along=right.xaxis)
    alt = "A jagged curve of coefficients that smooths as the penalty grows, beside two errors."
    return Explorer(figure, [penalty], draw, alt)

"""How often a 95% interval holds the truth when the noise is correlated."""

from functools import cache

import numpy as np

from course_content.parts import line, strokes
from course_content.steps import even_steps
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix
from course_utils.plots import BLUE, GREY, INK, ORANGE, number

_POINTS, _SAMPLES, _SHOWN = 100, 2000, 40
_T = 1.98447  # Holds 95% of Student's t with 98 degrees of freedom.
_FITS = ["ordinary", "W = C⁻¹", "estimated ρ"]


def _whitened_fits(X: Array, samples: Array, rho: float | Array) -> tuple[Array, Array]:
    """Each sample's θ, and half the width of its slope's interval. Each may have its own ρ."""
    rows = np.dstack([np.broadcast_to(X, (len(samples), *X.shape)), samples])
    factor = np.reshape(rho, (-1, 1, 1))
    rows[:, 1:] = (rows[:, 1:] - factor * rows[:, :-1]) / np.sqrt(1 - factor**2)
    products = rows.mT @ rows  # XᵀX, Xᵀy and yᵀy of the whitened rows
    inverse, Xty = np.linalg.inv(products[:, :2, :2]), products[:, :2, 2]
    theta = (inverse @ Xty[..., None])[..., 0]
    variance = (products[:, 2, 2] - np.vecdot(theta, Xty)) / (_POINTS - 2)
    return theta, _T * np.sqrt(variance * inverse[:, 1, 1])


def coverage(rho: float = 0) -> Explorer:
    """One sample with its fitted line, and the intervals for the slope from many samples.

    `rho` says where the slider starts.
    """
    x = np.linspace(-1, 1, _POINTS)
    X = design_matrix(x)
    z = np.random.default_rng(0).normal(size=(_POINTS, _SAMPLES))
    lags = np.abs(np.subtract.outer(np.arange(_POINTS), np.arange(_POINTS)))

    @cache
    def samples(rho: float) -> Array:
        return x + (np.linalg.cholesky(rho**lags) @ z).T

    @cache
    def intervals(rho: float, fit: str) -> tuple[Array, Array]:
        if fit != "estimated ρ":
            return _whitened_fits(X, samples(rho), 0 if fit == "ordinary" else rho)
        r = samples(rho) - intervals(rho, "ordinary")[0] @ X.T
        return _whitened_fits(X, samples(rho), np.vecdot(r[:, 1:], r[:, :-1]) / np.vecdot(r, r))

    figure = plots.figure(4.5)
    left, right = figure.subplots(1, 2)
    plots.label(left, "x", "y", xlim=(-1.05, 1.05), ylim=(-4.5, 4.5), title="one sample")
    plots.label(right, "slope", "sample", xlim=(-1.5, 3.5), title=f"{_SHOWN} samples")
    right.set_ylim(0, _SHOWN + 1)
    left.plot(x, x, ":", color=INK, linewidth=1.5, label="truth")
    right.axvline(1, linestyle=":", color=INK, linewidth=1.5)
    dots, fitted = plots.points(left, [], [], color=GREY, markersize=5), line(left)
    holding = line(right, BLUE, linewidth=1.5, label="holds the truth")
    missing = line(right, ORANGE, linewidth=3, label="misses")
    rows = np.arange(1, _SHOWN + 1).repeat(3)

    def caption(rho: float, fit: str) -> str:
        theta, half = intervals(rho, fit)
        return (
            f"ρ = {number(rho)}, {fit} fit: {np.mean(abs(theta[:, 1] - 1) <= half):.0%} of "
            f"{_SAMPLES:,} intervals hold the true slope"
        )

    def draw(rho: Table, fit: Table) -> Scene:
        slope = each(lambda r, f: intervals(r, f)[0][:_SHOWN, 1], rho, fit)
        half = each(lambda r, f: intervals(r, f)[1][:_SHOWN], rho, fit)
        ends, holds = strokes(slope - half, slope + half), (abs(slope - 1) <= half).repeat(3, -1)
        theta = each(lambda r, f: intervals(r, f)[0][0], rho, fit)
        moves = [
            Move(dots, x, each(lambda r: samples(r)[0], rho)),
            Move(fitted, [-1, 1], theta @ design_matrix([-1, 1]).T),
            Move(holding, np.where(holds, ends, np.nan), rows),
            Move(missing, np.where(holds, np.nan, ends), rows),
        ]
        return moves, each(caption, rho, fit)

    controls = [
        Control("correlation ρ", [*even_steps(0, 0.9, 0.1), 0.95], rho),
        Control("fit", _FITS, _FITS[0], str),
    ]
    alt = (
        "A line through correlated noise, beside forty intervals for its slope, some of which miss."
    )
    return Explorer(figure, controls, draw, alt)

"""The p-values and the estimates of many repeats of one study."""

from functools import cache

import numpy as np
from scipy.special import chdtri, ndtri, stdtr

from course_content.parts import area, line
from course_content.steps import even_steps
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import GREY, INK, ORANGE, number

_STUDIES, _SHOWN, _LEVEL = 4000, 60, 0.05
_EDGES = np.linspace(0, 1, 21)  # The first bar holds the significant studies.


def power() -> Explorer:
    """Compare two groups again and again, at a chosen true difference and size of group."""
    # A study needs only its estimate and its σ̂, which are independent. Evenly spread quantiles
    # of each, paired at random, leave less chance in the shares than plain draws would.
    rng = np.random.default_rng(3)
    levels = (np.arange(_STUDIES) + 0.5) / _STUDIES
    errors, spread_levels = ndtri(rng.permutation(levels)), rng.permutation(levels)

    @cache
    def noise_estimates(size: int) -> Array:
        return np.sqrt(chdtri(2 * size - 2, spread_levels) / (2 * size - 2))

    @cache
    def studies(effect: float, size: int) -> tuple[Array, Array]:
        """Each study's estimate and p-value, when σ = 1."""
        standard_error = np.sqrt(2 / size)
        estimates = effect + standard_error * errors
        t = estimates / (standard_error * noise_estimates(size))
        return estimates, 2 * stdtr(2 * size - 2, -abs(t))

    def percentages(effect: float, size: int) -> Array:
        return 100 * np.histogram(studies(effect, size)[1], _EDGES)[0] / _STUDIES

    figure = plots.figure(4.5)
    left, right = figure.subplots(1, 2)
    plots.label(left, "p-value", "% of studies", xlim=(0, 1), ylim=(0, 102))
    plots.label(right, "estimated difference / σ", "study", xlim=(-1.8, 2.8), ylim=(0, _SHOWN + 1))
    left.set_title(f"{_STUDIES:,} studies")
    right.set_title(f"the first {_SHOWN}")
    right.axvline(0, color=GREY, linestyle="-", linewidth=1)
    first_bar, other_bars = area(left, ORANGE, 1), area(left, GREY, 0.7)
    found = line(right, ORANGE, "D", markersize=6, label="p < 0.05")
    missed = line(right, GREY, "o", markersize=5, label="not significant")
    truth = line(right, INK, ":", linewidth=1.5, label="true difference")
    rows = np.arange(1, _SHOWN + 1)

    def outline(heights: Array) -> Array:
        return np.pad(heights.repeat(2), 1)

    def caption(effect: float, size: int) -> str:
        estimates, p = studies(effect, size)
        significant = estimates[p < _LEVEL]
        start = (
            f"Difference {number(effect)}σ, groups of {size}: "
            f"{len(significant) / _STUDIES:.0%} of studies are significant"
        )
        if effect == 0:
            return f"{start}, all of them false positives"
        return f"{start}, and those report {significant.mean():.2f}σ on average"

    def draw(effect: Table, size: Table) -> Scene:
        estimates = each(lambda e, s: studies(e, s)[0][:_SHOWN], effect, size)
        significant = each(lambda e, s: studies(e, s)[1][:_SHOWN], effect, size) < _LEVEL
        first = each(lambda e, s: outline(percentages(e, s)[:1]), effect, size)
        others = each(lambda e, s: outline(percentages(e, s)[1:]), effect, size)
        moves = [
            Move(first_bar, _EDGES[:2].repeat(2), first),
            Move(other_bars, _EDGES[1:].repeat(2), others),
            Move(found, np.where(significant, estimates, np.nan), rows),
            Move(missed, np.where(significant, np.nan, estimates), rows),
            Move(truth, effect, [0, _SHOWN + 1]),
        ]
        return moves, each(caption, effect, size)

    controls = [
        Control("true difference / σ", even_steps(0, 1, 0.1), 0.5),
        Control("size of each group", [5, 10, 20, 40, 64, 100, 200, 400], 20),
    ]
    alt = (
        "A histogram of the p-values of many studies, beside their estimates. The significant "
        "studies are those with the largest estimates."
    )
    return Explorer(figure, controls, draw, alt)

"""The likelihood of a slope, and what weighting gains when the noise is unequal."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import area, handle, line, strokes
from course_content.steps import even_steps, fixed, padded, round_step
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.linear import design_matrix, least_squares
from course_utils.plots import BLUE, GREY, INK, ORANGE, number

_TRUTH = np.array([1.0, 2.0])
_PRECISE = 0.2
_MOST_FACTORS = 6


def likelihood(x: ArrayLike, y: ArrayLike, sigma: ArrayLike) -> Explorer:
    """The line y = θx with a bell at each x, beside the product of the bells' heights."""
    xs, ys, sigmas = inputs.vector("x", x), inputs.vector("y", y), inputs.vector("sigma", sigma)
    (best,) = least_squares(xs[:, None], ys, sigmas**-2)
    (unweighted,) = least_squares(xs[:, None], ys)
    step = round_step(0.4 / np.linalg.norm(xs / sigmas))
    middle = step * round(best / step)
    slopes = even_steps(middle - 10 * step, middle + 10 * step, step)

    def density(distance: Array, sigma: Array) -> Array:
        return np.exp(-0.5 * (distance / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))

    gap = np.diff(np.unique([0, *xs])).min()
    stretch = 0.75 * gap * sigmas.min() * np.sqrt(2 * np.pi)
    offsets = sigmas[:, None] * np.append(np.linspace(-3, 3, 41), np.nan)
    bulges = xs[:, None] + stretch * density(offsets, sigmas[:, None])

    figure = plots.figure(4.4)
    left, right = figure.subplots(1, 2, width_ratios=[3, 2])
    xlim = np.array([min(0, xs.min() - gap), xs.max() + gap])
    ylim = padded([0, *ys, *(best * xs - 3 * sigmas), *(best * xs + 3 * sigmas)], 0.06)
    plots.label(left, "x", "y", xlim=xlim, ylim=ylim)
    plots.points(left, xs, ys, zorder=4)
    bells = area(left, GREY, 0.15, edgecolor=GREY, linewidth=1.2)
    fit = line(left, label="line")
    bars = line(left, ORANGE, linewidth=4, solid_capstyle="butt", label="density of the reading")
    fine = np.linspace(slopes[0], slopes[-1], 161)
    curve = density(ys - fine[:, None] * xs, sigmas).prod(axis=1)
    plots.label(right, "slope θ", "likelihood", ylim=(0, 1.08 * curve.max()))
    right.plot(fine, curve, "-", color=INK, linewidth=1.8)
    here = handle(right, ORANGE, clip_on=False)

    def caption(slope: float) -> str:
        heights = density(ys - slope * xs, sigmas)
        factors = " × ".join(f"{height:.3f}" for height in heights) + " = "
        start = factors if len(heights) <= _MOST_FACTORS else "the likelihood is "
        return f"Slope {fixed(step)(slope)}: {start}{number(heights.prod())}"

    def draw(slope: Table) -> Scene:
        heights = density(ys - slope * xs, sigmas)
        moves = [
            Move(bells, bulges.ravel(), (slope * xs.repeat(offsets.shape[1]), offsets.ravel())),
            Move(fit, xlim, slope * xlim),
            Move(bars, strokes(xs, xs + stretch * heights), strokes(ys, ys)),
            Move(here, slope, heights.prod(axis=-1, keepdims=True)),
        ]
        return moves, each(caption, slope)

    alt = (
        "Points and a line that carries a bell curve at each of them, beside the product of the "
        "bells' heights as a function of the slope."
    )
    control = Control("slope θ", slopes, unweighted, fixed(step), along=right.xaxis)
    return Explorer(figure, [control], draw, alt)


def unequal_noise() -> Explorer:
    """Twenty points, every second one noisier; one sample, and the slopes from 4,000 of them."""
    x = np.linspace(-1, 1, 20)
    X = design_matrix(x)
    noise = np.random.default_rng(3).normal(size=(len(x), 4000))
    edges = np.linspace(0.5, 3.5, 76)

    figure = plots.figure(4.3)
    left, right = figure.subplots(1, 2)
    plots.label(left, "x", "y", xlim=(-1.1, 1.1), ylim=(-6, 8), title="one sample")
    plots.label(
        right, "fitted slope", "samples", xlim=(0.5, 3.5), ylim=(0, 950), title="4,000 samples"
    )
    left.plot(x, X @ _TRUTH, ":", color=INK, linewidth=1.5, label="truth")
    right.axvline(_TRUTH[1], linestyle=":", color=INK, linewidth=1.5)
    bars, dots = line(left, GREY, linewidth=1.2), plots.points(left, [], [], markersize=6)
    looks = {0: (ORANGE, "--", "unweighted"), -2: (BLUE, "-", "weights 1/σ²")}  # By σ's power.
    lines = [line(left, color, dashes, label=name) for color, dashes, name in looks.values()]
    heaps = [area(right, c, 0.15, edgecolor=c, linestyle=d, lw=2) for c, d, _ in looks.values()]

    def sigmas(ratio: float) -> Array:
        return np.resize([_PRECISE, _PRECISE * ratio], len(x))

    @cache
    def thetas(ratio: float, power: int) -> Array:
        # The fit is linear in y, so one small matrix takes every sample's noise to its θ.
        sigma = sigmas(ratio)
        return _TRUTH[:, None] + least_squares(X, np.diag(sigma), sigma**power) @ noise

    def caption(ratio: float) -> str:
        plain, weighted = (thetas(ratio, power)[1].std() for power in looks)
        return (
            f"Noise ratio {number(ratio)}: slopes scatter by {plain:.3f} unweighted, "
            f"{weighted:.3f} weighted"
        )

    def draw(ratio: Table, sample: Table) -> Scene:
        sigma = each(sigmas, ratio)
        y = X @ _TRUTH + sigma * each(lambda i: noise[:, i - 1], sample)
        moves = [
            Move(dots, x, y),
            Move(bars, x.repeat(3), (y.repeat(3, axis=-1), strokes(-sigma, sigma))),
        ]
        for exponent, fit, heap in zip(looks, lines, heaps, strict=True):
            power = np.array([exponent])
            ends = each(lambda r, i, p: X[[0, -1]] @ thetas(r, p)[:, i - 1], ratio, sample, power)
            counts = each(
                lambda r, p: [0, *np.histogram(thetas(r, p)[1], edges)[0], 0], ratio, power
            )
            middles = [edges[0], *(edges[1:] + edges[:-1]) / 2, edges[-1]]
            moves += [Move(fit, x[[0, -1]], ends), Move(heap, middles, counts)]
        return moves, each(caption, ratio)

    controls = [
        Control("noise ratio", [1, 1.25, 1.5, 2, 2.5, *range(3, 16)], 5),
        Control("sample shown", range(1, 31), 2),
    ]
    alt = (
        "Two lines fitted to points with unequal error bars, beside the spread of each one's slope."
    )
    return Explorer(figure, controls, draw, alt)

"""Predicting one part of a spectrum from its nearest neighbours."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_content.parts import handle, line
from course_content.steps import padded
from course_utils import plots
from course_utils._numerics.inputs import Array
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.plots import BLUE, INK, ORANGE, PALE, WAVELENGTH, number

_MOST_DRAWN = 5
_MOST_QUASARS = 60  # On the slider. Every quasar counts in the mean error.
Mask = NDArray[np.bool_]


class _Spectra:
    """The hidden part of a spectrum, its prediction, and the neighbours behind that."""

    def __init__(self, ax: Axes, wavelengths: Array) -> None:
        self.x = wavelengths
        self.others = line(ax, PALE, linewidth=1.2, label=f"neighbours (up to {_MOST_DRAWN})")
        self.mean = line(ax, ORANGE, ":", label="mean spectrum")
        self.hidden = line(ax, INK, "--", label="hidden part")
        self.guess = line(ax, label="prediction")

    def moves(
        self, k: Table, nearest: Table, mean: Table, hidden: Table, guess: Table
    ) -> list[Move]:
        # A NaN after each spectrum lifts the pen, so that one line draws them all.
        x = np.tile([*self.x, np.nan], nearest.shape[-1] // (len(self.x) + 1))
        return [
            Move(self.others, x, nearest, first=k * (len(self.x) + 1)),
            Move(self.mean, self.x, mean),
            Move(self.hidden, self.x, hidden),
            Move(self.guess, self.x, guess),
        ]


def _heaviest(spectra: Array, weights: Array) -> Array:
    rows = spectra[np.argsort(-weights, kind="stable")[:_MOST_DRAWN]]
    return np.pad(rows, [(0, 0), (0, 1)], constant_values=np.nan).ravel()


def left_out_neighbours(
    wavelengths: Array,
    versions: Mapping[str, Array],
    left: Mask,
    right: Mask,
    weigh: Callable[[Array, Array, int], Array],
) -> Explorer:
    """Predict each quasar from all the others, in each of `versions` of the spectra.

    `weigh(spectrum, known, k)` weights the rows of `known`.
    """
    names = list(versions)
    m = len(versions[names[0]])
    ks = [k for k in (1, 2, 3, 5, 10, 20, 30) if k < m - 1] + [m - 1]

    @cache
    def weights(k: int, name: str) -> Array:
        """Row i weights the quasars for the prediction of quasar i."""
        spectra = versions[name]
        rows = [weigh(spectra[i], np.delete(spectra, i, axis=0), k) for i in range(m)]
        return np.array([np.insert(row / row.sum(), i, 0) for i, row in enumerate(rows)])

    def errors(name: str, weights: Array) -> Array:
        hidden = versions[name][:, left]
        return np.sum((weights @ hidden - hidden) ** 2, axis=1)

    def error(name: str, weights: Array) -> float:
        return float(errors(name, weights).mean())

    evenly = (1 - np.eye(m)) / (m - 1)

    def ratio(k: int, name: str) -> float:
        return error(name, weights(k, name)) / error(name, evenly)

    def scaled(i: int, name: str) -> Array:
        return versions[name][:, left] / np.median(versions[name][i, right])

    figure = plots.figure(4.4)
    near, far = figure.subplots(1, 2, width_ratios=[4, 3])
    xlim = padded(wavelengths[left], 0)
    plots.label(near, WAVELENGTH, "flux ÷ its brightness", xlim=xlim, ylim=(0, 3.5))
    plots.label(far, "neighbours k", "error ÷ baseline's", xscale="log", ylim=(0, 1.4))
    far.set(xlim=(0.85, 1.2 * m), xticks=[1, 3, 10, 30])
    far.axhline(1, linestyle=":", color=ORANGE)
    spectra = _Spectra(near, wavelengths[left])
    curve, marker = line(far, BLUE, "o-", linewidth=1.5, markersize=4), handle(far, BLUE)

    def caption(k: int, name: str) -> str:
        own, baseline = (number(error(name, w)) for w in (weights(k, name), evenly))
        return f"k = {k}, {name}: mean error {own}, against {baseline} for the mean spectrum"

    def draw(k: Table, which: Table, name: Table) -> Scene:
        moves = spectra.moves(
            k,
            each(lambda i, v: _heaviest(scaled(i, v), weights(m - 1, v)[i]), which, name),
            each(lambda i, v: evenly[i] @ scaled(i, v), which, name),
            each(lambda i, v: scaled(i, v)[i], which, name),
            each(lambda k, i, v: weights(k, v)[i] @ scaled(i, v), k, which, name),
        )
        moves += [
            Move(curve, ks, each(lambda v: [ratio(k, v) for k in ks], name)),
            Move(marker, k, each(ratio, k, name)),
        ]
        return moves, each(caption, k, name)

    # Start at a quasar on which the neighbours' gain over the mean is typical.
    gains = errors(names[0], evenly) - errors(names[0], weights(3, names[0]))
    typical = int(np.abs(gains - np.median(gains))[:_MOST_QUASARS].argmin())
    controls = [
        Control("neighbours k", ks, 3, along=far.xaxis),
        Control("quasar", range(min(m, _MOST_QUASARS)), typical),
        Control("brightness", names, names[0], str),
    ]
    alt = "The hidden part of a spectrum and its prediction, beside the mean error for each k."
    return Explorer(figure, controls, draw, alt)

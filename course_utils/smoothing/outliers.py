"""Finding the rows that stand out from a running median of their neighbours (lesson 12)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import median_filter

from .._numerics.inputs import Array, Mask
from .._numerics.rows import Rows
from ..local import lwlr
from .limits import CLEAR, FAR, FEW, NEIGHBOURS, TAIL


def without_outliers(rows: Rows) -> tuple[Rows, bool]:
    """The other rows; and whether some stand out at a fixed step in x, and so were kept."""
    while True:  # A huge outlier can hide a smaller one beside it, so look again without it.
        different = rows.without_copies()
        x, y = different.x, different.y[:, 0]
        # Where most y are equal, as on dry days, the usual step is no measure of the noise.
        if len(y) < 2 * NEIGHBOURS or np.median(np.abs(y - np.median(y))) == 0:
            return rows, False
        excess, suspect = _suspects(different)
        recurring = _recurring(x, excess, suspect)
        if not (far := suspect & ~recurring).any():
            return rows, bool(recurring.any())
        rows = rows.take(~np.isin(rows.x + 1j * rows.y[:, 0], x[far] + 1j * y[far]))


def _suspects(rows: Rows) -> tuple[Array, Mask]:
    """How far each row is above the median of its neighbours, and whether that is too far."""
    tau = float(np.ptp(rows.x)) * max(0.1, 3 / len(rows.x))  # Stiff: it only takes out the slope.
    r = np.subtract(rows.y[:, 0], lwlr(rows.x, rows.y, tau, weights=rows.w))
    median = np.sort(_windows(r))[:, NEIGHBOURS // 2]
    excess = r - median
    # The median step between Gaussian rows is about σ. Where the steps nearby are larger, so is σ.
    steps = np.pad(np.abs(np.diff(r)) / np.sqrt((1 / rows.w[1:] + 1 / rows.w[:-1]) / 2), (0, 1))
    sigma = np.maximum(median_filter(steps, min(2 * FEW, len(r))), np.median(steps))
    gaps = np.diff(rows.x, prepend=-np.inf, append=np.inf) / np.median(np.diff(rows.points.x))
    sigma *= np.sqrt(np.minimum(gaps[1:], gaps[:-1]).clip(1))  # Distant neighbours say less.
    resolution = max(_resolution(rows.y[:, 0]), 100 * rows.rounding)
    z = np.sqrt(rows.w) * excess / np.maximum(sigma, resolution * np.sqrt(rows.w))
    far = (z > _limit(z)) | (-z > _limit(-z))
    # On the flank of a real peak, the other neighbours differ much among themselves.
    others = _windows(np.where(far, median, r))
    flank = np.where(excess > 0, median - others.min(axis=1), others.max(axis=1) - median)
    return excess, far & (np.abs(excess) > FAR / 2 * flank)


def _resolution(y: Array) -> float:
    """The step to which most y are rounded, such as 1 for counts. A few finer ones do not count."""
    residue = 1e-9 * np.median(np.abs(y - np.median(y)))  # As 0.3 − 0.1 differs from 0.2.
    steps = np.abs(np.diff([y, np.sort(y)]))
    return float(min(np.median(each[each > residue]) for each in steps))


def _windows(values: Array) -> Array:
    """For each row, the values in the nearest rows, its own among them."""
    return np.pad(sliding_window_view(values, NEIGHBOURS), [(NEIGHBOURS // 2,), (0,)], "edge")


def _limit(z: Array) -> float:
    """FAR, or more if the rows within FAR have a long tail on this side, as rainfall has."""
    rest = z[np.abs(z) <= FAR]
    signs = np.sign(rest[np.abs(rest) >= np.quantile(np.abs(rest), TAIL[1])])
    high, higher = np.quantile(np.abs(z), TAIL)
    if signs.sum() <= CLEAR * np.sqrt(len(signs)) or high == 0:
        return FAR
    return float(max(FAR, higher * (higher / high) ** 4))  # Four more such steps on a log scale.


def _recurring(x: Array, excess: Array, suspect: Mask) -> Mask:
    """The suspects that rows a period or two away match in height, if most suspects are such."""
    at, recurs = np.flatnonzero(suspect), np.zeros_like(suspect)
    steps = np.diff(x[at][np.diff(at, prepend=-2) > 1])
    if len(steps) and (period := np.quantile(steps, 0.5, method="lower")):
        others = x[at, None] + period * np.array([-2, -1, 1, 2])
        nearest = np.interp(others, x, np.arange(len(x))).round().astype(int)
        alike = (excess[nearest] / excess[at, None] > 0.5) & (x[0] <= others) & (others <= x[-1])
        recurs[at] = alike.sum(axis=1) >= 2
    return recurs & (recurs.sum() > len(at) / 2)

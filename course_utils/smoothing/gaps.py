"""The curve between the rows, and where there is none (lesson 04)."""

import numpy as np

from .._numerics.inputs import Array, Mask
from .._numerics.rows import Points
from ..local import lwlr
from .limits import NEIGHBOURS


def near_data(x: Array, tau: float, query: Array) -> Mask:
    """Whether each query is in no gap between the sorted x, and at most just past their ends."""
    usual, span = float(np.quantile(np.diff(x), 0.75, method="lower")), float(np.ptp(x))
    widest = max(NEIGHBOURS * usual, min(2 * tau, span / NEIGHBOURS))
    left, right = _neighbours(x, query)
    beyond = np.abs(query - query.clip(x[0], x[-1]))
    return (x[right] - x[left] <= widest) & (beyond <= min(tau, widest / 2))


def at_queries(points: Points, tau: float, at_rows: Array, query: Array) -> Array:
    """The fit and the band's reach below and above it, from those three at each distinct x."""
    x, fit, near = points.x, at_rows[0], near_data(points.x, tau, query)
    found = np.where(near, [np.interp(query, x, values) for values in at_rows], np.nan)
    left, right = _neighbours(x, query)
    # Over a step wider than the kernel a local line can overshoot, so there the fits stay joined
    # by a straight line. The band adds what a bend could hide, up to half the rise.
    joined = x[right] - x[left] > 2 * tau
    curvature = np.interp(query, x, np.abs(np.gradient(np.gradient(fit, x / tau), x / tau)))
    sag = curvature * ((query - x[left]) / tau) * ((x[right] - query) / tau) / 2
    found[1:, joined] += np.minimum(sag, np.abs(fit[right] - fit[left]) / 2)[joined]
    rest = near & ~joined & (query != x[left])
    found[0, rest] = lwlr(x, points.y, tau, query[rest], points.w)
    return found


def _neighbours(x: Array, query: Array) -> Array:
    """The places of the x on either side of each query. At an x or past an end, they are equal."""
    return np.clip([x.searchsorted(query, "right") - 1, x.searchsorted(query)], 0, len(x) - 1)

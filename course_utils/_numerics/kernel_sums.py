"""The weighted sums that determine each local line, found without an m×m matrix."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .dense_sums import REACH, dense_sums
from .inputs import Array
from .progress import progress
from .reach import Reach, find_reach, relative_kernel
from .rows import Points
from .series_sums import series_sums

_BLOCK = 12_000  # Kernel values held at a time: few enough to stay in the processor's cache.
_FAST_COST = 40  # The work of a fast method for each point or query, counted in kernel values.


class Sums(NamedTuple):
    """For each query: Σw, Σwd, Σwd², Σwy and Σwdy, where d is x measured from a centre."""

    w: Array
    wd: Array
    wdd: Array
    wy: Array
    wdy: Array
    query: Array  # The query, measured from the same centre.
    scale: Array  # The true weights are these w times `scale`, which may underflow to 0.
    unit: float  # The length in which d is measured.


def kernel_sums(points: Points, tau: float, query: Array, leave_out: bool) -> Sums:
    """The sums for sorted queries, each by the quickest of three methods that is exact there."""
    # Dividing by a power of two is exact, and with x spanning about 1 no square can overflow.
    unit = 2.0 ** math.frexp(points.x[-1] - points.x[0])[1]
    tau = min(max(float(tau) / unit, 1e-150), 1e150)
    points, query = points._replace(x=points.x / unit), query / unit
    x, q, k = points.x, len(query), points.y.shape[1]
    w, wd, wdd = np.empty((3, q))
    sums = Sums(w, wd, wdd, np.empty((q, k)), np.empty((q, k)), np.zeros(q), np.ones(q), unit)
    pending = np.ones(q, dtype=bool)

    dense = _dense_queries(x, tau, query, cost=_FAST_COST * k * (len(x) + q))
    if dense is not None:
        parts, found = dense_sums(*points, tau, query[dense], dense if leave_out else None)
        for total, part in zip(sums[:5], parts, strict=True):
            total[dense] = part
        pending[dense] = ~found
    rows = np.flatnonzero(pending)
    if len(rows) == 0:
        return sums

    reach = find_reach(points, tau, query[rows], rows if leave_out else None)
    with np.errstate(over="ignore"):
        sums.scale[rows] = np.exp(-0.5 * ((reach.reference - query[rows]) / tau) ** 2)
        in_reach = reach.last - reach.first
        crowded = in_reach > _FAST_COST
        if in_reach[crowded].sum() > _FAST_COST * k * (len(x) + crowded.sum()):
            to = rows[crowded]
            own = to if leave_out else None
            parts, found = series_sums(points, tau, query[to], reach.of(crowded), own)
            for total, part in zip(sums[:6], parts, strict=True):
                total[to] = part
            pending[to] = ~found
            rows, reach = rows[pending[rows]], reach.of(pending[rows])
        _add_up(sums, points, tau, query, rows, reach, leave_out)
    return sums


def _dense_queries(
    x: Array, tau: float, query: Array, cost: int
) -> slice | NDArray[np.intp] | None:
    """The queries amid many points that are not one tight cluster, if they repay this cost."""

    def points_in_reach(at: Array) -> NDArray[np.intp]:
        first, left, right, last = x.searchsorted(at + tau * np.array([[-REACH, -3, 3, REACH]]).T)
        return (last - first) * (x[right - 1] - x[left] > min(tau, 0.5) / 8)

    inside = slice(query.searchsorted(x[0]), query.searchsorted(x[-1], "right"))
    stride = 1 + len(query) // 32
    sample = points_in_reach(query[inside][::stride])
    if stride * sample.sum() <= cost:
        return None
    if sample.min() > _FAST_COST / 2:
        return inside
    return inside.start + np.flatnonzero(points_in_reach(query[inside]) > _FAST_COST / 2)


def _add_up(
    sums: Sums,
    points: Points,
    tau: float,
    query: Array,
    rows: NDArray[np.intp],
    reach: Reach,
    leave_out: bool,
) -> None:
    """Fill in these rows of `sums` term by term, from the points near enough to matter."""
    x, y, w = points
    query = query[rows]
    for block, near in progress(_blocks(reach), "Fitting local lines"):
        to = rows[block]
        kernel = relative_kernel(x[near], query[block, None], reach.reference[block, None], tau)
        kernel *= w[near]
        if leave_out:
            kernel[np.arange(len(to)), to - near.start] = 0
        centre = x[near][kernel.argmax(axis=1)]  # About the heaviest point nothing cancels.
        d = x[near] - centre[:, None]
        sums.query[to] = query[block] - centre
        sums.w[to], sums.wy[to] = kernel.sum(axis=1), kernel @ y[near]
        kernel *= d
        sums.wd[to], sums.wdy[to] = kernel.sum(axis=1), kernel @ y[near]
        sums.wdd[to] = np.vecdot(kernel, d)


def _blocks(reach: Reach) -> list[tuple[slice, slice]]:
    """Runs of queries, each with the run of points it needs, halved until they fit in a block."""
    blocks, runs = [], [(0, len(reach.first))] if len(reach.first) else []
    while runs:
        start, stop = runs.pop()
        near = slice(reach.first[start:stop].min(), reach.last[start:stop].max())
        if stop - start == 1 or (stop - start) * (near.stop - near.start) <= _BLOCK:
            blocks.append((slice(start, stop), near))
        else:
            middle = (start + stop) // 2
            runs += [(middle, stop), (start, middle)]
    return blocks

"""A pointwise 95% band for the curve behind a local fit (lessons 05, 11 and 16)."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.special import stdtrit

from .._numerics.inputs import Array
from .._numerics.rows import Rows
from ..bandwidth import leave_one_out
from ..local import lwlr
from .limits import FEW


class Band(NamedTuple):
    at_rows: Array  # The fit, and the band's reach below and above it, at each distinct x.
    df: float  # ΣLᵢᵢ.
    patterned: bool  # Whether a missed cycle is the main part of the error.


def band(rows: Rows, tau: float, rho: float) -> Band:
    errors, leverage = leave_one_out(rows, tau)
    m, df = len(rows.x), float(leverage.sum())
    inflation = (1 + rho) / (1 - rho)  # So many correlated rows count as one.
    residuals = (1 - leverage) * errors[:, 0]
    free = np.maximum(1 - leverage, 1e-3)  # Never 0, or a fit that joins the dots would give 0/0.
    r = np.sqrt(rows.w) * free * errors[:, 0]
    # E[r²]/σ² is 1 − Lᵢᵢ for a line, and nearer 2(1 − Lᵢᵢ)² where the fit all but joins the dots.
    share = free * np.minimum(1, 2 * free)
    near = FEW * inflation + m / df  # σ² comes from the rows that the fit rests on, and a few more.
    size = int(near) if near < m else 2 * m  # 2m takes every row, at either end too.
    # One more row, of the usual size, keeps a run of equal y from claiming that σ is 0.
    squares = uniform_filter1d(r**2, size) + np.mean(r**2) / size
    variance = np.maximum(squares, 0) / (uniform_filter1d(share, size) + share.mean() / size)
    variance *= 1 + (inflation - 1) * df / m  # The fit absorbs more of correlated noise.
    variance *= np.minimum(inflation * leverage, 1) / rows.w  # From here on, that of the fit.

    # The bias is what a narrow kernel finds in the residuals, and any cycle that they hold.
    narrow = min(tau / 2, float(np.ptp(rows.x)) * FEW * inflation / m)
    cycle = _repeating_share(r[1:] - rho * r[:-1], float(share.mean()))
    cycle *= np.average(residuals**2, weights=rows.w)
    bias = lwlr(rows.x, residuals, narrow, weights=rows.w)
    t = stdtrit(max(min(FEW, (m - df) / inflation), 2), 0.975)
    margin = t * np.sqrt(variance + bias**2 + cycle)

    # A sample from a long tail usually lacks its largest values, so the truth lies to that side.
    skewness = np.mean((r / (r.std() or 1)) ** 3) * np.sqrt(leverage)  # Of the fit.
    error = np.sqrt(np.maximum(variance, variance.mean()))
    shift = skewness * (2 * t**2 + 1) / 6 * error  # The Cornish-Fisher correction.
    reach = margin + np.maximum([-shift, shift], 0)
    return Band(
        np.vstack([rows.y.T - residuals, reach])[:, rows.starts], df, cycle > variance.mean()
    )


def holding_both(own: Array, other: Array) -> Array:
    """The fit of `own`, with a band that holds the other's too."""
    shift = other[0] - own[0]
    return np.vstack([own[0], np.maximum(own[1:], other[1:] + np.array([-shift, shift]))])


def _repeating_share(r: Array, expected: float) -> float:
    """The share of r's variance in its strongest cycle, if chance gives that once in 20 times.

    `expected` is the share of the noise's variance that is left in the residuals.
    """
    power = np.abs(np.fft.rfft(r, 2 * len(r))) ** 2  # Padded, as a period need not divide m.
    is_clear = power.max() * expected > power.mean() * np.log(20 * len(power))
    return float(2 * power.max() / power.sum()) if is_clear else 0.0

"""A curve and its uncertainty for data as they come (lesson 09, from 05, 11, 12 and 16)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._numerics import inputs
from .._numerics.inputs import Array
from .._numerics.rows import gather
from .band import band, holding_both
from .gaps import at_queries
from .limits import CLEAR, FEW
from .noise import bears_out, evidence_of_correlation, independent_units
from .outliers import without_outliers
from .tau import choose_tau, correlation, residuals


@dataclass(frozen=True, eq=False)
class Smooth:
    tau: float
    fit: Array
    lower: Array
    upper: Array
    notes: list[str]
    weights: Array  # Those given, or ones, with 0 for each outlier.
    outliers: NDArray[np.intp]  # Their positions.
    rho: float  # The correlation of the noise in neighbouring rows.

    def __repr__(self) -> str:
        return "\n".join(self.notes)


def smooth(
    x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, query: ArrayLike | None = None
) -> Smooth:
    """A local linear fit at each query (by default each x), with a pointwise 95% band.

    It sets outliers aside, and chooses τ by leave-one-out unless the noise is clearly correlated.
    `notes` say what it found. Where the data cannot support the fit or the band, that is NaN.

    >>> from course_utils import load_nile, lwlr
    >>> year, flow = load_nile().to_numpy().T
    >>> curve = smooth(year, flow)
    >>> np.allclose(curve.fit, lwlr(year, flow, curve.tau, weights=curve.weights))
    True
    """
    rows = gather(x, y, weights)
    if rows.columns:
        raise ValueError(f"y must be flat or one column, but has {rows.columns[0]} columns")
    if len(rows.points.x) < 4:
        raise ValueError("x needs at least 4 distinct values with weight to tell curve from noise")
    at, places = np.unique_inverse(rows.given_x if query is None else inputs.vector("query", query))

    kept, seasonal = without_outliers(rows)
    units, doubtful = independent_units(kept)
    known, evidence, rho = units.points.x, evidence_of_correlation(units), 0.0
    if evidence:
        whitened = choose_tau(units, correlated=True)
        r, used = residuals(units, whitened)
        if evidence > CLEAR and bears_out(units, correlation(r)):
            rho = correlation(r, used)
    tau = whitened if rho else choose_tau(units, correlated=False)
    at_rows, df, patterned = band(units, tau, rho)
    if unclear := evidence and not rho:
        at_rows = holding_both(at_rows, band(units, whitened, correlation(r, used)).at_rows)
    if doubtful:
        means = gather(*units.points)
        at_rows = holding_both(at_rows, band(means, choose_tau(means, False), 0).at_rows)
    fit, below, above = at_queries(units.points, tau, at_rows, at)[:, places]

    outliers = np.setdiff1d(rows.order, kept.order, assume_unique=True)
    w = np.ones(len(rows.given_x)) if weights is None else inputs.vector("weights", weights).copy()
    w[outliers] = 0
    if seasonal:
        below[:], above[:], patterned = np.nan, np.nan, False
    line, few = tau > 2 * np.ptp(known), len(known) < FEW and not doubtful
    size = f"{float(f'{tau:.3g}'):,g}"
    findings = {
        "No curve predicts better than one straight line, so the fit is that line.": line,
        f"τ = {size}, in the units of x. The curve has {df:,.0f} degrees of freedom.": not line,
        "Rows that share an x do not count as independent.": len(units.x) < len(kept.x),
        f"Rows set aside as far from their neighbours: {len(outliers):,}.": len(outliers),
        f"The noise is correlated (ρ = {rho:.2f}). τ and the band allow for it.": rho,
        "The band assumes independent noise: there are too few x to check that.": few,
        "Rows that share an x may share their noise. The band allows for it.": doubtful,
        "The noise may be correlated, but the evidence is weak. The band allows for it.": unclear,
        "The curve seems to miss a weak or short cycle. The band allows for it.": patterned,
        "There is no band: sharp peaks recur at a fixed step, and the curve blunts them.": seasonal,
        "No curve is drawn where no data are near.": np.isnan(fit).any(),
    }
    notes = [note for note, applies in findings.items() if applies]
    return Smooth(tau, fit, fit - below, fit + above, notes, w, np.sort(outliers), rho)

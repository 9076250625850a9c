"""Choosing τ: by leave-one-out (lesson 05) or, for correlated noise, by whitening (lesson 16)."""

from functools import cache

import numpy as np

from .._numerics.inputs import Array
from .._numerics.rows import Rows, gather, pool
from .._numerics.search import candidates, minimise
from ..bandwidth import best_tau
from ..local import local_lines
from .limits import CLEAR, FEW, MOST_CORRELATION, MOST_POINTS
from .noise import evidence_of_correlation


def choose_tau(rows: Rows, correlated: bool) -> float:
    if (m := len(rows.points.x)) > 2 * MOST_POINTS:
        # Means of neighbours serve for a τ that spans several. A smaller one needs only a sample.
        means = gather(*pool(rows.points, MOST_POINTS // 2))
        coarse = choose_tau(means, correlated and evidence_of_correlation(means) > CLEAR)
        stretches = rows.point % (m // FEW) < MOST_POINTS // FEW
        fine, step = choose_tau(rows.take(stretches), correlated), np.median(np.diff(means.x))
        return min(fine, coarse) if min(fine, coarse / 2) < step else coarse
    if correlated:
        return _choose_by_whitening(rows)
    tau = best_tau(rows)
    # A few lone x, which only a stiff fit can predict, may outvote the rest. Then the residuals
    # run in streaks although the noise does not.
    while correlation(residuals(rows, tau)[0]) > 2 * CLEAR / np.sqrt(m):
        grid = candidates(rows.points.x)
        tau = float(grid[grid < tau].max(initial=tau / 2))
    return tau


def _choose_by_whitening(rows: Rows) -> float:
    """Each τ is judged by rᵢ − ρrᵢ₋₁, so that following a run of noise gains nothing."""
    m, taus = len(rows.x), candidates(rows.x)
    taus = taus[taus >= np.median(np.diff(rows.x))]
    fit = cache(lambda tau: residuals(rows, tau))

    def score(tau: float, rho: float, times: int = 1) -> float:
        """Lesson 05's shortcut, with df/m for each Lᵢᵢ."""
        r, df = fit(tau)
        return float(np.mean((r[1:] - rho * r[:-1]) ** 2) / max(1 - times * df / m, 1e-9) ** 2)

    # A wiggly fit hides correlation, so ρ is read from a stiff one: each df is counted twice.
    stiff = minimise(lambda tau: score(tau, correlation(fit(tau)[0]), 2), taus, rows.rounding**2)
    rho = correlation(*fit(stiff))
    return minimise(lambda tau: score(tau, rho), taus, rows.rounding**2)


def residuals(rows: Rows, tau: float) -> tuple[Array, float]:
    """√w times the residual at each distinct x, and the fit's degrees of freedom, ΣLᵢᵢ."""
    lines, w = local_lines(rows.points, tau, rows.points.x), rows.points.w
    r = (rows.points.y - lines.fit)[:, 0]
    r[np.abs(r) < 100 * rows.rounding] = 0
    return np.sqrt(w) * r, float(np.sum(w / np.maximum(lines.precision, w)))


def correlation(r: Array, df: float = 0) -> float:
    """ρ from neighbouring residuals, with what a fit of `df` degrees of freedom has absorbed."""
    rho = r[1:] @ r[:-1] / (r @ r or 1)
    return float(np.clip(rho + (1 + rho) * df / len(r), 0, MOST_CORRELATION))

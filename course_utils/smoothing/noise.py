"""Whether rows share their noise, judged before any fit (lessons 05 and 16)."""

import numpy as np

from .._numerics.rows import Points, Rows, gather
from .limits import CLEAR, FAR, FEW, LONGEST_CYCLE, NEIGHBOURS


def scatter(points: Points, lag: int) -> float:
    """σ², from each point's distance to the line through the two that are `lag` places from it."""
    x, y, w = points.x, points.y[:, 0], points.w
    left, middle, right = slice(-2 * lag), slice(lag, -lag), slice(2 * lag, None)
    share = (x[middle] - x[left]) / (x[right] - x[left])
    distance = y[middle] - (1 - share) * y[left] - share * y[right]
    terms = distance**2 / (1 / w[middle] + (1 - share) ** 2 / w[left] + share**2 / w[right])
    # A peak or a jump spoils only the terms near it. Leave out those beyond half of FAR.
    sigma = np.sqrt(np.median(terms)) / 0.6745  # As in lesson 12.
    return float(terms[terms <= (FAR / 2 * sigma) ** 2].mean())


def standard_error(m: int) -> float:
    """That of the log of scatter(2) / scatter(1), for independent noise, as simulated."""
    return np.sqrt(6 / m)


def evidence_of_correlation(rows: Rows) -> float:
    """By how many standard errors the scatter is least at lag 1, if no curve could make it so."""
    points, m = rows.points, len(rows.points.x)
    if m < FEW or m < len(rows.x):
        return 0.0
    one, two, four = (scatter(points, lag) for lag in (1, 2, 4))
    if not 0 < one < two:
        return 0.0
    # From lag 2 to 4, a bend adds 16 times what it adds from 1 to 2, and noise at most twice.
    dividing_line = (four + 4 * one) / 5  # The scatter at lag 2 that would make it 4 times.
    unlike_a_bend = CLEAR + np.log(two / dividing_line) / standard_error(m)
    unbent = two - max(four - one, 0) / 17  # A bend adds 1, 16 and 256 parts at these lags.
    least = min(scatter(points, lag) for lag in range(2, min(LONGEST_CYCLE, m // 4) + 1))
    # A cycle's scatter falls again at its period. Noise's keeps at least half of its rise.
    growth = np.log(max(min(unbent / one, (least / one) ** 2), 1)) / standard_error(m)
    return float(max(min(growth, unlike_a_bend), 0))


def bears_out(rows: Rows, rho: float) -> bool:
    """Whether the residuals' ρ is clear, and no more than the scatter allows. More is misfit."""
    m, growth = len(rows.x), scatter(rows.points, 2) / scatter(rows.points, 1)
    expected = (1 + rho) * (3 - rho**2) / (3 - rho)  # At lag k, such noise has (1 − ρᵏ)(3 − ρᵏ).
    return bool(rho > CLEAR / np.sqrt(m) and np.log(expected / growth) < CLEAR * standard_error(m))


def independent_units(rows: Rows) -> tuple[Rows, bool]:
    """What to leave out one at a time: single rows if they are true replicates, or else each x.

    Also whether the replicates are in doubt, since there are too few x to tell.
    """
    once = rows.without_copies(whole_table=True)
    points, m, df = once.points, len(once.points.x), len(once.x) - len(once.points.x)
    within = once.w @ (once.y - points.y[once.point])[:, 0] ** 2 / max(df, 1)
    if within <= rows.rounding**2 or (m >= FEW and df < m):
        return gather(*points), False
    if m < 2 * NEIGHBOURS:
        return once, False
    # If the rows at an x share their noise, their means scatter more than `within` explains.
    one, two, chance = scatter(points, 1), scatter(points, 2), np.exp(CLEAR * standard_error(m))
    shared = one - max(two - one, 0) / 15 > within * chance  # Less what a bend explains.
    if m < FEW:
        return once, bool(shared)
    bends = two > 2 * one * chance  # Noise at most doubles the scatter from lag 1 to lag 2.
    return gather(*points) if shared and not bends else once, False

import numpy as np
from scipy.stats import norm

import course_utils as cu


def claims(v):
    slope = v.thetas["line"][1]
    yield f"a slope of {slope:.4f} a day is a rise of {slope * 365.25:.2f} parts per million"
    yield "since the start of 1970"
    assert list(v.table.reasons) == ["co2 has no value"]

    yield "doses of 0.1, 1, 10 and 100"
    yield "their logarithms, −1, 0, 1 and 2"
    assert np.log10([0.1, 1, 10, 100]).tolist() == [-1, 0, 1, 2]

    yield "a 95% **confidence band**"
    yield f"about {100 * (2 * norm.cdf(1.96) - 1):.0f} in 100"
    assert np.nanmedian(v.curve.upper - v.curve.lower) < 0.02 * np.ptp(v.y)
    income, food = cu.load_engel().to_numpy().T
    engel = cu.smooth(income, food)
    assert np.mean((engel.lower < food) & (food < engel.upper)) < 0.9
    yield "need not contain 95% of the points"

    year, scaled = 2 * np.pi * v.x / 365.25, (v.x - v.x.mean()) / np.ptp(v.x)
    shapes = np.c_[np.ones_like(year), scaled, scaled**2, np.sin(year), np.cos(year)]

    def bend_and_cycle(values):
        theta = cu.least_squares(shapes, values)
        return np.array([theta[2], np.hypot(*theta[3:])])

    def surviving(tau):
        return bend_and_cycle(cu.lwlr(v.x, v.y, tau)) / bend_and_cycle(v.y)

    assert bend_and_cycle(v.y)[0] > 0  # A U, and not an arch.
    yield f"chose {v.tau:.0f} days"
    assert surviving(v.tau).min() > 0.95
    yield "By about 200 days the cycle has gone"
    assert surviving(200)[1] < 0.02 and surviving(100)[1] > 0.1
    assert surviving(2000)[0] > 0.7 and surviving(10_000)[0] < 0.2

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

import course_utils as cu
from course_utils._numerics.rows import gather
from course_utils.smoothing import tau
from course_utils.smoothing.band import band
from course_utils.smoothing.outliers import without_outliers
from tests.mathematics.curves import (
    FAULTS,
    HARD_CASES,
    bump,
    correlated,
    draw,
    outcomes,
    wave,
)

pytestmark = pytest.mark.filterwarnings("error")

x, truth = wave(200)
y = truth + 0.3 * correlated(np.random.default_rng(0), 200, 0)


@pytest.mark.parametrize("fault", FAULTS)
def test_random_curves_spacings_sizes_and_noises(fault):
    rng = np.random.default_rng(1)
    found = outcomes(draw(rng, fault, sizes=(50, 250)) for _ in range(20))
    assert np.median(found.over_best) < 1.25
    assert np.nanmean(found.coverage) > 0.9 and np.isnan(found.coverage).mean() <= 0.15
    if fault in ("none", "replicates"):
        assert np.median(found.over_select_tau) < 1.1
        assert np.mean(found.over_select_tau > 1.5) <= 0.05 and np.mean(found.rho > 0) <= 0.05


@pytest.mark.parametrize("name", HARD_CASES)
def test_hard_cases(name):
    rng = np.random.default_rng(2)
    found = outcomes(HARD_CASES[name](rng) for _ in range(12))
    assert np.median(found.over_select_tau) < 1.1 and np.nanmean(found.coverage) > 0.9
    if "correlation" in name:
        assert np.median(found.over_best) < 1.25
    else:
        assert not found.rho.any()


@pytest.mark.parametrize("period", [5, 7, 12, 24])
@pytest.mark.parametrize("shape", [np.sin, lambda a: a % (2 * np.pi) < 2], ids=["sine", "square"])
def test_a_cycle_is_not_shared_noise(period, shape):
    assert cu.smooth(x, 1.5 * shape(2 * np.pi * x / period) + y - truth).rho == 0


@pytest.mark.parametrize("period", [4, 5, 7])
def test_the_band_holds_a_short_cycle_that_the_curve_misses(period):
    cycle = 4.0 * (x % period < 2)
    found = cu.smooth(x, cycle + (y - truth) / 0.3)
    assert np.mean((found.lower < cycle) & (cycle < found.upper)) > 0.9
    assert ("seems to miss" in str(found)) == (found.tau > period)


def test_readings_that_share_an_x_and_its_noise_do_not_vouch_for_each_other():
    jitter = np.random.default_rng(0).normal(0, 0.03, 600)
    found = cu.smooth(x.repeat(3), y.repeat(3) + jitter)
    assert found.tau == pytest.approx(cu.smooth(x, y).tau, rel=0.1)
    assert "do not count as independent" in str(found)


def test_many_true_replicates_show_every_detail():
    hour = np.arange(2400) % 24
    level = np.sin(hour) + 3 * bump(hour, 8, 0.7)
    found = cu.smooth(hour, level + np.random.default_rng(0).normal(size=2400))
    assert np.std(found.fit - level) < 0.13  # The means of 100 readings have 0.1.


@pytest.mark.parametrize(("period", "rho"), [(3000, 0), (3000, 0.7), (3, 0)])
def test_a_long_table_gets_the_tau_that_a_full_search_would(period, rho, monkeypatch):
    at = np.arange(9000.0)
    values = np.sin(at / period) + 0.3 * correlated(np.random.default_rng(0), 9000, rho)
    full = cu.smooth(at, values)
    monkeypatch.setattr(tau, "MOST_POINTS", 1000)
    quick = cu.smooth(at, values)
    assert quick.tau == pytest.approx(full.tau, rel=0.25)
    assert quick.rho == pytest.approx(rho, abs=0.03)


def test_plain_data_are_left_alone():
    found = cu.smooth(x, y)
    assert (found.rho, len(found.outliers), len(found.notes)) == (0, 0, 1)
    assert found.tau == cu.select_tau(x, y)
    assert str(found).startswith(f"τ = {found.tau:.3g}, in the units of x.")


@pytest.mark.parametrize("at", [x, x // 40], ids=["distinct x", "five doses"])
def test_copies_of_the_table_change_nothing(at):
    once, thrice = cu.smooth(at, y), cu.smooth(np.tile(at, 3), np.tile(y, 3), query=at)
    assert_allclose([thrice.lower, thrice.upper], [once.lower, once.upper])
    assert "do not count as independent" in str(thrice)


def test_units_order_and_the_scale_of_the_weights_change_nothing():
    rng = np.random.default_rng(3)
    w, order = rng.uniform(0.5, 2, 200), rng.permutation(200)
    given = cu.smooth(x, y, w)
    other = cu.smooth(1.7e9 + 60 * x[order], 1e-9 * y[order] + 1e-6, 1e7 * w[order])
    assert other.tau == pytest.approx(60 * given.tau)
    assert_allclose((other.upper - 1e-6) * 1e9, given.upper[order], atol=1e-8)


def test_outliers_of_any_size_are_set_aside_and_named():
    spoilt, rows = y.copy(), [0, 77, 120, 121, 199]
    spoilt[rows] = [9.97e36, -999, 15, 14, 9]
    found = cu.smooth(x, spoilt)
    assert_array_equal(found.outliers, rows)
    assert_allclose(found.fit, cu.smooth(np.delete(x, rows), np.delete(y, rows), query=x).fit)
    assert_allclose(found.fit, cu.lwlr(x, spoilt, found.tau, weights=found.weights))
    assert "far from their neighbours: 5." in str(found)


def test_gaussian_rows_are_almost_never_set_aside_however_few_and_uneven():
    rng, spoilt = np.random.default_rng(0), 0
    for _ in range(300):
        at = rng.uniform(0, 6, rng.integers(10, 30))
        rows = gather(at, np.sin(at) + rng.normal(0, 0.05, len(at)))
        spoilt += len(without_outliers(rows)[0].x) < len(at)
    assert spoilt <= 6


@pytest.mark.parametrize("apart", [1, 2])
def test_a_high_and_a_low_outlier_do_not_shield_each_other(apart):
    spoilt = y + 12 * (x == 50) - 9 * (x == 50 + apart)
    assert_array_equal(cu.smooth(x, spoilt).outliers, [50, 50 + apart])


def test_three_far_rows_together_are_part_of_the_curve():
    assert_array_equal(cu.smooth(x, y + 9 * np.isin(x, [50, 120, 121, 122])).outliers, [50])


def test_a_row_with_a_wide_error_bar_is_no_outlier():
    wavelength, flux, sigma = cu.load_spectrum().to_numpy().T
    assert 1594 in wavelength[cu.smooth(wavelength, flux).outliers]
    assert 1594 not in wavelength[cu.smooth(wavelength, flux, sigma**-2).outliers]


@pytest.mark.parametrize(
    "shape", [10.0 * (x > 90), 10 * np.exp(-((x - 90) ** 2) / 2)], ids=["jump", "narrow peak"]
)
def test_a_sharp_feature_is_neither_outlier_nor_noise(shape):
    found = cu.smooth(x, shape + (y - truth) / 3)
    assert len(found.outliers) == 0
    assert_allclose(found.fit[[87, 93]], shape[[87, 93]], atol=0.5)
    assert found.fit[88:94].max() > 8.5


@pytest.mark.parametrize("dry", [0.3, 0.8])
def test_rainy_days_are_not_outliers(dry):
    rng = np.random.default_rng(4)
    rain = rng.exponential(5, 200) * (rng.uniform(size=200) > dry)
    assert cu.smooth(x, rain).fit.mean() == pytest.approx(rain.mean(), rel=0.03)


@pytest.mark.parametrize("months", [[11], [10, 11]])
@pytest.mark.parametrize("years", [4, 10])
def test_a_yearly_peak_is_kept_and_a_typo_beside_it_is_not(months, years):
    first_days = np.arange("2010-01", 12 * years, dtype="datetime64[M]").astype("datetime64[D]")
    month = np.arange(12 * years)
    sales = 100 + month / 2 + 60 * np.isin(month % 12, months) + 10 * (y - truth)[month]
    sales[17] *= 10
    found = cu.smooth(first_days.astype(float), sales)
    assert_array_equal(found.outliers, [17])
    assert np.isnan(found.upper).all() and "peaks recur" in str(found)


def test_weak_evidence_of_correlation_widens_the_band_and_leaves_the_curve():
    rng = np.random.default_rng(0)
    cases = [HARD_CASES["correlation 0.7, 60 rows"](rng) for _ in range(20)]
    unclear = [(c, fit) for c in cases if "evidence is weak" in str(fit := cu.smooth(c.x, c.y))]
    assert 0 < len(unclear) < len(cases)
    assert all(fit.tau == tau.choose_tau(gather(c.x, c.y), False) for c, fit in unclear)
    widening = [
        (fit.upper - fit.lower) / band(gather(c.x, c.y), fit.tau, rho=0).at_rows[1:].sum(axis=0)
        for c, fit in unclear
    ]
    assert np.min(widening) > 0.999 and np.mean(widening) > 1.1


def test_a_bend_in_a_short_table_is_not_correlated_noise():
    rng, at = np.random.default_rng(0), np.linspace(0, 7, 45)
    assert sum(cu.smooth(at, rng.normal(np.sin(at), 0.1)).rho > 0 for _ in range(40)) <= 2


@pytest.mark.parametrize("step", [0.5, 1, 1000])
def test_a_rounded_y_that_flickers_is_no_outlier(step):
    values = step * np.round(2 * truth + (y - truth))
    assert len(cu.smooth(x, values).outliers) == 0
    values[50] += 20 * step
    assert_array_equal(cu.smooth(x, values).outliers, [50])


@pytest.mark.parametrize("finer", [0.1 * (x == 70), 1e-12 * (x % 3)], ids=["one value", "residue"])
def test_a_few_finer_values_make_no_outliers_of_a_rounded_y(finer):
    assert len(cu.smooth(x, np.round(2 * truth + (y - truth)) + finer).outliers) == 0


def test_a_few_peaks_with_wide_feet_are_not_correlated_noise():
    rng, peaks = (
        np.random.default_rng(5),
        sum(1 / (1 + ((x - c) / 2.5) ** 2) for c in (40, 95, 160)),
    )
    assert sum(cu.smooth(x, rng.normal(peaks, 0.06)).rho > 0 for _ in range(20)) <= 1


COVERED = {
    "a weak cycle": lambda rng: (x[:120], c := 0.3 * np.sin(x[:120] / 2), rng.normal(c, 0.4)),
    "yes or no": lambda rng: (x, p := 1 / (1 + np.exp((80 - x) / 14)), rng.binomial(1, p)),
    "four readings of each of 15 samples": lambda rng: (
        at := np.linspace(0, 7, 15).repeat(4),
        np.sin(at),
        rng.normal(np.sin(at) + rng.normal(0, 0.3, 15).repeat(4), 0.05),
    ),
}


@pytest.mark.parametrize("name", COVERED)
def test_the_band_covers(name):
    rng = np.random.default_rng(0)
    cases = [COVERED[name](rng) for _ in range(15)]
    fits = [(true, cu.smooth(at, values)) for at, true, values in cases]
    assert np.mean([(fit.lower < true) & (true < fit.upper) for true, fit in fits]) > 0.9


def test_neither_yes_nor_no_is_an_outlier():
    assert len(cu.smooth(x, (x >= 100) ^ np.isin(x, [20, 50, 140, 175])).outliers) == 0


def test_doses_in_powers_of_ten_give_no_curve_above_the_responses():
    dose, query = np.repeat(10.0 ** np.arange(-2, 4), 3), np.geomspace(0.01, 1000, 300)
    for seed in range(10):
        rng = np.random.default_rng(seed)
        response = 100 * dose / (dose + 10 ** rng.uniform(-1, 2)) + rng.normal(0, 2, 18)
        found = cu.smooth(dose, response, query=query)
        assert np.nanmax(found.fit) < response.max() + 2
        assert np.nanmax(found.upper) < 125
        assert np.isnan(found.fit[(query > 101) & (query < 999)]).all()
        assert np.isfinite(cu.smooth(np.log(dose), response, query=np.log(query)).upper).all()


def test_the_band_between_far_doses_allows_for_a_bend():
    dose, query = np.repeat(10.0 ** np.arange(-2, 4), 3), np.linspace(1, 100, 100)
    response = 100 * dose / (dose + 5) + np.random.default_rng(0).normal(0, 2, 18)
    found, true = cu.smooth(dose, response, query=query), 100 * query / (query + 5)
    assert np.mean((found.lower < true) & (true < found.upper)) > 0.9


def test_the_niles_drop_is_not_read_as_shared_noise_and_one_typo_does_not_move_it():
    year, flow = cu.load_nile().to_numpy(dtype=float).T
    row = np.flatnonzero(flow == 768)[0]
    clean, typo = cu.smooth(year, flow), cu.smooth(year, np.where(year == year[row], 7680, flow))
    assert (clean.tau, clean.rho, len(clean.outliers)) == (cu.select_tau(year, flow), 0, 0)
    assert_array_equal(typo.outliers, [row])
    assert_allclose(typo.fit, cu.smooth(np.delete(year, row), np.delete(flow, row), query=year).fit)


@pytest.mark.parametrize("period", ["W", "MS"])
@pytest.mark.parametrize("years", [slice(None), slice("1970", "1974")], ids=["all", "five years"])
def test_mauna_loa_keeps_its_seasons(period, years):
    co2 = pd.read_csv(cu.data_path("co2.csv"), index_col=0, parse_dates=True).iloc[:, 0]
    co2 = co2[years].resample(period).mean().dropna()
    found = cu.smooth((co2.index - co2.index[0]).days, co2)
    assert np.std(co2 - found.fit) < 0.35  # The seasons alone would leave 2 ppm.
    assert len(found.outliers) == 0


def test_noisy_sparse_rows_do_not_make_engels_curve_wiggle():
    income, food = cu.load_engel().to_numpy().T
    assert (np.diff(cu.smooth(income, food, query=np.arange(400, 2000, 10)).fit) > 0).all()


def test_the_band_follows_uneven_scatter():
    at = np.linspace(0, 199, 1000)
    errors = np.random.default_rng(5).normal(0, 0.3 * (0.2 + at / 100))
    found = cu.smooth(at, wave(1000)[1] + errors)
    width = found.upper - found.lower
    assert width[850] / width[150] == pytest.approx(1.9 / 0.5, rel=0.35)


def test_a_straight_line_gets_the_textbook_band():
    at, line = x[:12], 2 * x[:12] + [1, -1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1]
    found = cu.smooth(at, line)
    textbook = sm.OLS(line, cu.design_matrix(at)).fit().get_prediction().conf_int()
    assert_allclose(np.transpose([found.lower, found.upper]), textbook, atol=1e-4)
    assert "one straight line" in str(found)


def test_no_curve_is_drawn_where_no_data_are_near():
    query = [-500, 1.5, 50, 101, 500]
    found = cu.smooth([0, 1, 2, 3, 100, 101, 102, 103], [1, 2, 1, 3, 3, 1, 2, 1], query=query)
    for values in (found.fit, found.lower, found.upper):
        assert np.isnan(values).tolist() == [True, False, True, False, True]
    assert "no data are near" in str(found)
    assert np.isnan(cu.smooth(x, y, weights=np.abs(x - 100) > 40).fit[100])
    assert np.isnan(cu.smooth(x, y, query=1e6).fit).all()


def test_small_and_degenerate_tables_give_an_ordered_band():
    rng = np.random.default_rng(6)
    for _ in range(60):
        m = rng.choice([4, 5, 9, 21, 60])
        at = np.append(
            [0, 1, 2, 3], rng.choice([rng.integers(9, size=m), rng.lognormal(0, 3, m)])[4:]
        )
        values = rng.choice(
            [0 * at, 3 - at, at == 2, rng.integers(3, size=m), rng.standard_cauchy(m)]
        )
        found = cu.smooth(at, values, rng.choice([np.ones(m), 10 ** rng.uniform(-6, 6, m)]))
        kept = found.weights > 0
        assert np.isfinite(found.upper[kept]).all() and (found.lower <= found.upper)[kept].all()


def test_what_cannot_be_smoothed():
    with pytest.raises(ValueError, match="at least 4 distinct"):
        cu.smooth([1, 2, 3, 3], [1, 2, 3, 4])
    with pytest.raises(ValueError, match="y must be flat"):
        cu.smooth(x, np.column_stack([y, y]))

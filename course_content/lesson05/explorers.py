"""Three errors, as the bandwidth changes."""

import numpy as np
from numpy.typing import ArrayLike

from course_content.parts import line
from course_content.steps import log_steps
from course_utils import plots
from course_utils._numerics import inputs
from course_utils._numerics.inputs import Array
from course_utils.bandwidth import loocv_error
from course_utils.explorers import Control, Explorer, Move, Scene, Table, each
from course_utils.local import lwlr
from course_utils.plots import FLUX, GREEN, INK, ORANGE, PALE, PURPLE, WAVELENGTH, number

from ..curve import Curve


def error_curves(
    wavelength: ArrayLike, flux: ArrayLike, truth: ArrayLike, sigma: ArrayLike
) -> Explorer:
    """The fit to a simulated spectrum, beside its training, leave-one-out and true errors."""
    x, y = inputs.vector("wavelength", wavelength), inputs.vector("flux", flux)
    true, noise = inputs.vector("truth", truth), inputs.vector("sigma", sigma)

    def errors(tau: float) -> Array:
        fit = lwlr(x, y, tau)
        new = np.mean((fit - true) ** 2 + noise**2)
        return np.array([np.mean((fit - y) ** 2), loocv_error(x, y, tau), new])

    taus = log_steps(0.3, 15, digits=(1, 1.25, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8))
    known = {tau: errors(tau) for tau in taus}
    curves = np.transpose(list(known.values()))

    figure = plots.figure(4.4)
    left, right = figure.subplots(1, 2, width_ratios=[4, 3])
    curve = Curve(plots.label(left, WAVELENGTH, FLUX), x, y)
    curve.dots.set_color(PALE)
    left.set_xlim(x[0], x[len(x) // 3])  # Close enough to tell the fit from the truth.
    left.plot(x, true, "--", color=INK, linewidth=1.3, label="truth")
    plots.label(right, "bandwidth τ (Å)", "mean squared error", xscale="log")
    right.set(ylim=(0, 1.05 * curves.max()), xticks=[0.3, 1, 3, 10])
    looks = [(":", PURPLE, "training"), ("-", ORANGE, "leave-one-out"), ("-.", GREEN, "new data")]
    for error, (dashes, color, name) in zip(curves, looks, strict=True):
        right.plot(taus, error, dashes, color=color, label=name)
    marker = line(right, linewidth=1.5)

    def caption(tau: float) -> str:
        training, left_out, new = known[tau] if tau in known else errors(tau)
        return (
            f"τ = {number(tau)} Å: training {training:.4f}, leave-one-out {left_out:.4f}, new "
            f"data {new:.4f}"
        )

    def draw(tau: Table) -> Scene:
        return [curve.move(tau), Move(marker, tau, np.array(right.get_ylim()))], each(caption, tau)

    alt = (
        "A fitted and a true spectrum, beside three error curves with the current bandwidth marked."
    )
    return Explorer(figure, [Control("bandwidth τ (Å)", taus, 1, along=right.xaxis)], draw, alt)

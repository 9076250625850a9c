"""The site's build, beside nbconvert; its first check, beside the README's route; and its first
slider, beside bqplot in JupyterLab. With the address of a served site, only the first check.

uv run --extra instructor --group dev --with bqplot python -m instructor.benchmarks.site
"""

import io
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, redirect_stdout
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import nbformat
import numpy as np

from course_content import lessons
from course_utils._cli import main as command
from course_utils.exercises import exercises
from instructor.benchmarks.report import duration, header, row, versus
from instructor.tests.site.static import ANSWER, build_site, serving
from tests.browser import lab, sliders
from tests.browser.chromium import launch_chromium, new_page
from tests.browser.server import jupyter_server

ROUNDS, PRESSES = 4, 10
LESSON, EXERCISE = "04_locally_weighted_regression", exercises()["local_slope"]
# bqplot at its best: the curves are computed beforehand, and nothing is animated.
BQPLOT = """
import bqplot.pyplot as plt, ipywidgets, numpy as np, course_utils as cu
x, y, _ = cu.load_spectrum().to_numpy().T
curves = [cu.lwlr(x, y, tau) for tau in np.geomspace(1, 100, 30)]
figure = plt.figure(animation_duration=0, layout={"width": "960px", "height": "400px"})
plt.scatter(x, y, default_size=10)
line = plt.plot(x, curves[10], preserve_domain={"x": True, "y": True})
slider = ipywidgets.IntSlider(10, max=29)
slider.observe(lambda change: setattr(line, "y", curves[change.new]), "value")
ipywidgets.VBox([slider, figure])
"""
# Stops the clock where `sliders.TIME_NEXT_KEY` does: once the change has been painted.
TIME_NEXT_CURVE = """curve => {
    window.delay = null;
    document.addEventListener("keydown", key => {
        const before = curve.getAttribute("d");
        new MutationObserver((_, observer) => {
            if (curve.getAttribute("d") === before) return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => {
                window.delay = performance.now() - key.timeStamp;
            }));
        }).observe(curve, {attributeFilter: ["d"]});
    }, {once: true, capture: true});
}"""


def bqplot_step(page, direction):
    page.locator(".bqplot path.line").evaluate(TIME_NEXT_CURVE)
    page.locator(".noUi-handle").press("ArrowRight" if direction > 0 else "ArrowLeft")
    return page.wait_for_function("window.delay").json_value()


def open_bqplot(stack, page, folder):
    cell = nbformat.v4.new_code_cell(BQPLOT)
    notebook = nbformat.v4.new_notebook(cells=[cell])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "peer.ipynb")
    # `uv run --with` puts bqplot's extension where JupyterLab does not look.
    extension = next(file for file in distribution("bqplot").files if "labextensions" in file.parts)
    data = next(path for path in extension.locate().resolve().parents if path.name == "jupyter")
    server = stack.enter_context(jupyter_server(folder, env={"JUPYTER_PATH": str(data)}))
    lab.open_notebook(page, server, "peer.ipynb")
    lab.run_all(page)
    page.locator(".bqplot path.line").scroll_into_view_if_needed()


def timed(call, *arguments):
    start = time.perf_counter()
    with redirect_stdout(io.StringIO()):
        assert call(*arguments) == 0
    return time.perf_counter() - start


def time_builds(folder):
    first, again = (timed(build_site, folder / "site", folder / "cache") for _ in range(2))
    export = [sys.executable, "-m", "nbconvert", "--to", "html", "--log-level", "ERROR"]
    peer = timed(subprocess.call, [*export, "--output-dir", folder / "peer", *lessons()])
    header(f"{len(lessons())} lessons", "the site", "nbconvert, running nothing")
    row("first build, running them all", duration(first), "")
    row("again, with no code changed", duration(again), versus(peer, again))


def first_check_on_the_site(browser, address):
    """From an empty browser to a checked function, and the median of the later checks."""
    with new_page(browser) as page:
        start = time.perf_counter()
        page.goto(f"{address}{LESSON}.html")
        assert page.evaluate(ANSWER, [EXERCISE.name, EXERCISE.code()]).startswith("✓")
        first, later = time.perf_counter() - start, []
        for _ in range(PRESSES):
            start = time.perf_counter()
            page.evaluate(ANSWER, [EXERCISE.name, EXERCISE.code()])
            later.append(time.perf_counter() - start)
    return first, np.median(later)


def first_check_by_the_readme(browser, folder):
    """From an empty cache to the same point, in a notebook of only that cell. uv is installed."""
    assert command(["student-copy", str(folder / "copy")]) == 0
    code = f"import numpy as np\nimport course_utils as cu\n{EXERCISE.code()}"
    cell = nbformat.v4.new_code_cell(f'{code}cu.check("{EXERCISE.name}", {EXERCISE.name})')
    notebook = nbformat.v4.new_notebook(cells=[cell])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "copy/first.ipynb")
    environment = os.environ | {"UV_CACHE_DIR": str(folder / "uv")}
    environment["UV_PROJECT_ENVIRONMENT"] = str(folder / "environment")
    start = time.perf_counter()
    uv = ["uv", "run", "--quiet", "regression-course", "start", "--no-launch"]
    subprocess.run(uv, cwd=folder / "copy", env=environment, check=True, capture_output=True)
    with jupyter_server(folder / "copy") as server, new_page(browser) as page:
        lab.open_notebook(page, server, "first.ipynb")
        lab.run_all(page)
        page.get_by_text(f"✓ {EXERCISE.name}").wait_for()
        return time.perf_counter() - start


def time_checks(browser, address, folder):
    first, later = np.median([first_check_on_the_site(browser, address) for _ in range(3)], axis=0)
    with redirect_stdout(io.StringIO()):
        peer = first_check_by_the_readme(browser, folder)
    header("checking a function", "the site", "the README's route")
    row("the first, from nothing", duration(first), versus(peer, first))
    row("each later one", duration(later), "")


def main(served=None):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = stack.enter_context(launch_chromium())
        if served:
            return time_checks(browser, served, folder)
        time_builds(folder)
        address = stack.enter_context(serving(folder / "site"))
        time_checks(browser, address, folder)
        ours, theirs = (stack.enter_context(new_page(browser)) for _ in range(2))
        ours.goto(f"{address}00_start_here.html")
        explorer = ours.locator(".cu-explorer")
        sliders.picture(explorer).wait_for()
        explorer.scroll_into_view_if_needed()
        open_bqplot(stack, theirs, folder)

        steps = {
            "bqplot in JupyterLab": partial(bqplot_step, theirs),
            "the site": partial(sliders.step, explorer),
        }
        delays, rng = {name: [] for name in steps}, random.Random(0)
        for turn in range(ROUNDS):
            for name, step in steps.items():
                for _ in range(PRESSES):
                    # Uneven pauses, so that presses do not lock on to the screen's refresh.
                    ours.wait_for_timeout(rng.uniform(150, 250))
                    delays[name].append(step((-1) ** turn))

    peer = np.median(delays["bqplot in JupyterLab"])
    header("slider", "median (ms)", "90th percentile (ms)", "times quicker")
    for name, times in delays.items():
        median, slow = np.percentile(times, [50, 90])
        row(name, f"{median:.0f}", f"{slow:.0f}", f"{peer / median:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

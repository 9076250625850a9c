"""Key press to painted picture inside the real lessons, in JupyterLab, beside `interact`."""

import argparse
import tempfile
from pathlib import Path

import nbformat
import numpy as np

from instructor.benchmarks.report import duration, header, row, versus
from tests.browser import lab, sliders
from tests.browser.chromium import launch_chromium, new_page
from tests.browser.server import jupyter_server
from tests.lessons import LESSONS

ROUNDS, PRESSES = 6, 5
# Kinder than the usual way, which builds the figure anew at each move.
INTERACT = """
import ipywidgets as _widgets
%matplotlib inline
def _redraw(value):
    _ours.figure.suptitle(_ours.pose(value), x=0.01, ha="left")
    display(_ours.figure)
_slider = _widgets.SelectionSlider(options=_ours.sliders[0].options, value=_ours.initial[0])
_widgets.interactive(_redraw, value=_slider).add_class("interact")
"""
MILLION_ROWS = """
import numpy as np, course_utils as cu
cu.use_style()
x, noise = np.random.default_rng(0).normal(size=(2, 1_000_000))
"""
RUN_AND_WAIT = """async place => {
    const notebook = jupyterapp.shell.currentWidget.content, cell = notebook.widgets[place];
    const find = () => cell.node.querySelector(".cu-explorer"), old = find();
    notebook.activeCellIndex = place;
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-cell");
    while (find() === old || !find()?.shadowRoot) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def with_interact(notebook):
    """Put `interact` on the same figure just after the first explorer, whose place is returned."""
    place = next(
        place
        for place, cell in enumerate(notebook.cells)
        if cell.cell_type == "code" and "cu.explorers." in cell.source
    )
    cell = notebook.cells[place]
    cell.source = cell.source.replace("cu.explorers.", "_ours = cu.explorers.") + "\n_ours"
    notebook.cells.insert(place + 1, nbformat.v4.new_code_cell(INTERACT.strip()))
    return place


def delays(page):
    """For ours and for `interact`, taking turns: the median seconds in all, and of work."""
    boxes = [sliders.find_explorers(page, live=True)[0], page.locator(".interact")]
    side, times = sliders.roomier_side(boxes[0]), [[], []]
    for turn in range(ROUNDS):
        for box, own in zip(boxes, times, strict=True):
            box.scroll_into_view_if_needed()
            for _ in range(PRESSES):
                page.wait_for_timeout(100)
                delay = sliders.step(box, side * (-1) ** turn)
                own.append([delay, delay - page.evaluate("waited")])
    return np.median(times, axis=1) / 1000


def main(lessons=("04", "07")):
    notebooks = {name: nbformat.read(LESSONS[name], 4) for name in lessons}
    sources = [MILLION_ROWS.strip(), "cu.explorers.bandwidth(x, np.sin(3 * x) + noise)"]
    notebooks["a million rows"] = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(source) for source in sources],
        metadata=notebooks[lessons[0]].metadata,
    )
    header("lesson", "explorer appears", "a move", "of that, work", "`interact`")
    with (
        tempfile.TemporaryDirectory() as folder,
        launch_chromium() as browser,
        jupyter_server(folder, lab_settings={}) as server,
    ):
        for name, notebook in notebooks.items():
            place = with_interact(notebook)
            nbformat.write(notebook, Path(folder, f"{name}.ipynb"))
            with new_page(browser) as page:
                lab.open_notebook(page, server, f"{name}.ipynb")
                lab.run_all(page)
                assert not lab.complaints(page), lab.complaints(page)
                lab.run_command(page, "notebook:deselect-all")
                page.evaluate(f"{lab.NOTEBOOK}.content.scrollToItem({place})")
                (ours, work), (interact, _) = delays(page)
                appears = page.evaluate(RUN_AND_WAIT, place)
                lab.run_command(page, "kernelmenu:shutdown")
            row(name, duration(appears), duration(ours), duration(work), versus(interact, ours))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", default=["04", "07"], metavar="LESSON")
    main(parser.parse_args().lessons)

"""Moving an explorer's sliders as a student does.

`explorer` is a locator of something that holds one explorer and its sliders: a cell's outputs in
JupyterLab, or `.cu-explorer` itself on a web page.
"""

from playwright.sync_api import expect

from tests.browser import lab
from tests.browser.chromium import TIMEOUT_MS

expect.set_options(timeout=TIMEOUT_MS)
WIDGET, PLAIN = ".noUi-handle", ".cu-own input"  # The two kinds of slider.

# Sets `delay`, in milliseconds, once the picture that follows the next key press has been painted,
# and `waited`, the part of that in which the browser only waited for the screen to refresh.
TIME_NEXT_KEY = """box => {
    window.delay = null;
    const shadow = (box.querySelector(".cu-explorer") ?? box).shadowRoot;
    document.addEventListener("keydown", key => {
        const painted = (_, changed = performance.now()) => requestAnimationFrame(() => {
            window.waited = performance.now() - changed;
            setTimeout(() => { window.delay ??= performance.now() - key.timeStamp; });
        });
        if (!shadow) return box.addEventListener("load", painted, {once: true, capture: true});
        new MutationObserver((_, observer) => { observer.disconnect(); painted(); })
            .observe(shadow, {subtree: true, childList: true});
    }, {once: true, capture: true});
}"""


def find_explorers(page, live=False):
    """A locator for each explorer in the open notebook. With `live`, wait for its widgets."""
    explorers = []
    for place, cell in enumerate(lab.cells(page)):
        bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
        if any('class="cu-explorer' in "".join(data.get("text/html", "")) for data in bundles):
            cells = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-Cell")
            explorers.append(cells.nth(place).locator(".jp-OutputArea").first)
            picture(explorers[-1]).wait_for(state="attached")
            if live:
                explorers[-1].locator(".cu-own[hidden]").wait_for(state="attached")
    return explorers


def picture(explorer):
    return explorer.locator(".cu-plot svg")


def caption(explorer):
    return explorer.locator(".cu-caption").text_content()


def handles(explorer):
    """The sliders on show: ipywidgets' while they live, and the page's own otherwise."""
    return explorer.get_by_role("slider")


def first_handle(explorer):
    return handles(explorer).first


def pixels(explorer):
    """A fingerprint of what the picture shows."""
    return hash(picture(explorer).evaluate("svg => svg.innerHTML"))


def roomier_side(explorer, slider=0):
    """+1 or -1: the direction in which the slider has further to go."""
    share = "h => (h.value ?? h.ariaValueNow) / (h.max ?? h.ariaValueMax)"
    return 1 if handles(explorer).nth(slider).evaluate(share) < 0.5 else -1


def step(explorer, direction, slider=0):
    """Press an arrow key on the slider; return the milliseconds until the new picture."""
    explorer.evaluate(TIME_NEXT_KEY)
    handles(explorer).nth(slider).press("ArrowRight" if direction > 0 else "ArrowLeft")
    return explorer.page.wait_for_function("window.delay").json_value()


def assert_every_slider_moves(page, kind):
    explorers = find_explorers(page, live=kind == WIDGET)
    assert explorers
    for explorer in explorers:
        expect(explorer.locator(kind).first).to_be_visible()
        for slider in range(handles(explorer).count()):
            before = pixels(explorer)
            step(explorer, roomier_side(explorer, slider), slider)
            assert pixels(explorer) != before


def assert_no_dead_widget_shows(page):
    expect(page.get_by_text("Loading widget")).to_have_count(0)
    dead = page.get_by_text("Error displaying widget").or_(
        page.locator(".jupyter-widgets-disconnected")
    )
    expect(dead.filter(visible=True)).to_have_count(0)
    assert all(image.is_visible() for image in page.locator(".cu-still img").all())

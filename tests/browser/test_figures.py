"""Every lesson's figures and explorers on a page with no kernel, in Chromium and in Firefox."""

import io
import re
from contextlib import nullcontext
from types import SimpleNamespace

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.patches import Polygon
from PIL import Image

import course_utils as cu
from course_utils._figures import picture
from tests.browser import sliders
from tests.browser.chromium import new_page
from tests.lessons import LESSONS, run_lesson

READY = """async () => {
    window.all = [...document.querySelectorAll(".cu-explorer")];
    while (!all.every(box => box.shadowRoot)) await new Promise(requestAnimationFrame);
    await Promise.all([...document.images].map(image => image.decode()));
}"""
SET_SLIDERS = """([number, indices]) => {
    const shadow = all[number].shadowRoot;
    shadow.querySelectorAll("input").forEach((input, axis) => {
        input.value = indices[axis];
        input.dispatchEvent(new Event("input"));
    });
    const moves = [...shadow.querySelectorAll("[id^=move]")].map(group =>
        [group.id, group.querySelector("path:not([id])").getAttribute("d")]);
    const caption = shadow.querySelector(".cu-caption").textContent;
    return [caption, Object.fromEntries(moves), all[number].offsetHeight];
}"""
# A static figure is an image, so its SVG is put on the page, at the same width, to be measured.
LETTERING = """async () => {
    const pictures = all.map(box => box.shadowRoot.querySelector("svg"));
    for (const image of document.querySelectorAll("body > picture img")) {
        const copy = document.body.appendChild(document.createElement("div"));
        copy.attachShadow({mode: "open"}).innerHTML = await (await fetch(image.currentSrc)).text();
        copy.shadowRoot.firstChild.style.cssText += `width: ${image.width}px; height: auto`;
        pictures.push(copy.shadowRoot.firstChild);
    }
    return pictures.map(svg => {
        const frame = svg.getBoundingClientRect(), scale = frame.width / svg.viewBox.baseVal.width;
        const texts = [...svg.querySelectorAll("text")];
        const size = text => parseFloat(getComputedStyle(text.firstElementChild ?? text).fontSize);
        const cut = texts.filter(text => {
            const box = text.getBoundingClientRect();
            return box.left < frame.left - 2 || box.right > frame.right + 2 ||
                box.top < frame.top - 3 || box.bottom > frame.bottom + 3;
        });
        return [scale * Math.min(...texts.map(size)), cut.map(text => text.textContent)];
    });
}"""


def write_page(path, html):
    path.write_text(f"<!doctype html><meta charset=utf-8><body style='margin:20px'>{html}", "utf-8")
    return path


@pytest.fixture(scope="module")
def course(whole_site, tmp_path_factory):
    """Pages of all the lessons' explorers and figures, as the site gets them."""
    _, outputs = whole_site
    html = [output for output in outputs if output.startswith('<div class="cu-explorer')]
    others = "".join(output for output in outputs if output not in html)
    figures = re.findall("<picture>.*?</picture>", others, re.DOTALL)
    explorers = [one for name in LESSONS for one in run_lesson(name)["explorers"]]
    assert len(explorers) == len(html) < len(figures)
    with mpl.rc_context():
        cu.use_style()
        for explorer in explorers:  # Puts the panels where they are on the page.
            explorer.pose()
            with picture.laid_out(explorer.figure):
                pass
    folder = tmp_path_factory.mktemp("pages")
    return SimpleNamespace(
        explorers=explorers,
        path=write_page(folder / "explorers.html", "".join(html)),
        with_figures=write_page(folder / "everything.html", "".join(html + figures)),
        count=len(html + figures),
        examples=[html[0], figures[0]],
    )


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def visit(request, browser):
    """A function that opens a file at a width, and gives a tab with `evaluate` and `screenshot`."""
    in_firefox = request.param == "firefox"
    firefox = in_firefox and request.getfixturevalue("firefox_tab")
    with nullcontext(firefox) if in_firefox else new_page(browser) as tab:

        def open_at(path, width):
            if in_firefox:
                tab.open(path.as_uri(), width)
            else:
                tab.set_viewport_size({"width": width, "height": 900})
                tab.goto(path.as_uri())
            tab.evaluate(READY)
            return tab

        yield open_at


def expected_points(artist):
    """Where matplotlib would draw the artist, in the SVG's coordinates."""
    xy = artist.get_xy() if isinstance(artist, Polygon) else artist.get_xydata()
    figure = artist.figure
    points = artist.axes.transData.transform(xy[~np.isnan(xy).any(axis=1)]) * 72 / figure.dpi
    return points * [1, -1] + [0, 72 * figure.get_figheight()]


@pytest.fixture(scope="module")
def poses(course):
    """For each explorer, six settings of its sliders, with their captions and moving parts."""
    random, found = np.random.default_rng(0), []
    for explorer in course.explorers:
        ends = np.array([len(control.values) - 1 for control in explorer.controls])
        found.append([])
        for indices in [0 * ends, ends, *random.integers(ends + 1, size=(4, len(ends)))]:
            values = [c.values[i] for c, i in zip(explorer.controls, indices, strict=True)]
            caption = explorer.pose(*values)
            moves, _ = explorer.scene(*([value] for value in values))
            parts = [(move.within, expected_points(move.artist)) for move in moves]
            found[-1].append((indices.tolist(), caption, parts))
    return found


def test_the_browser_draws_what_python_would(visit, course, poses):
    tab = visit(course.path, 900)
    for number, settings in enumerate(poses):
        heights = set()
        for indices, expected_caption, parts in settings:
            caption, paths, height = tab.evaluate(SET_SLIDERS, [number, indices])
            heights.add(height)
            assert caption == expected_caption
            assert len(paths) == len(parts)
            for place, (within, expected) in enumerate(parts):
                drawn = np.reshape(re.findall(r"[-\d.]+", paths[f"move{place}"]), (-1, 2))
                drawn = drawn.astype(float)
                if within:  # A point on the very edge may fall on either side.
                    assert abs(len(drawn) - len(expected)) <= 2 + len(expected) / 100
                else:
                    near = (abs(expected) < 5000).all(axis=1)
                    np.testing.assert_allclose(
                        drawn[near], expected[near], atol=0.4, err_msg=caption
                    )
        assert len(heights) == 1, f"the page jumps under {caption}"


def test_on_a_phone_all_lettering_is_whole_and_eleven_pixels_high(visit, course):
    tab = visit(course.with_figures, 360)
    assert tab.evaluate("() => document.documentElement.scrollWidth") <= 360
    sizes, cut = zip(*tab.evaluate(LETTERING), strict=True)
    assert len(sizes) == course.count
    assert min(sizes) >= 11
    assert not [texts for texts in cut if texts]


@pytest.mark.parametrize("scheme, paper, ink", [("light", 255, 0), ("dark", 17, 228)])
def test_figures_and_explorers_follow_the_theme(visit, course, tmp_path, scheme, paper, ink):
    for html in course.examples:
        path = write_page(tmp_path / "one.html", f"<div style='color-scheme:{scheme}'>{html}")
        shot = Image.open(io.BytesIO(visit(path, 900).screenshot())).crop((20, 70, 800, 300))
        counts = shot.convert("L").histogram()
        assert np.argmax(counts) == paper
        assert sum(counts[max(0, ink - 25) : ink + 25]) > 100


@pytest.fixture(scope="module")
def opened(browser, course):
    with new_page(browser) as page:
        page.goto(course.path.as_uri())
        page.evaluate(READY)
        yield list(zip(course.explorers, page.locator(".cu-explorer").all(), strict=True))


def test_dragging_on_a_plot_sets_the_value_under_the_pointer(opened):
    page = opened[0][1].page
    draggable = [(e, box) for e, box in opened if any(c.along for c in e.controls)]
    assert len(draggable) > 8
    for explorer, box in draggable:
        along = [np.ravel(control.along or []) for control in explorer.controls]
        panels = [ax for ax in explorer.figure.axes if any(a.axes is ax for a in np.hstack(along))]
        for axes, area in zip(panels, box.locator(".cu-drag").all(), strict=True):
            values, target = [], axes.transData.inverted().transform(axes.bbox.get_points().mean(0))
            for control, its_axes in zip(explorer.controls, along, strict=True):
                values.append(control.initial)
                for axis in (axis for axis in its_axes if axis.axes is axes):
                    values[-1] = control.values[len(control.values) // 3]
                    target[int(axis is axes.yaxis)] = values[-1]
            across, up = (axes.transData - axes.transAxes).transform(target)
            area.hover()
            page.mouse.down()
            place = area.bounding_box()
            page.mouse.move(
                place["x"] + across * place["width"], place["y"] + (1 - up) * place["height"]
            )
            page.mouse.up()
            shown = box.locator(".widget-readout")
            wanted = zip(explorer.controls, values, strict=True)
            assert shown.all_inner_texts() == [c.readout(value) for c, value in wanted]
            box.get_by_role("button", name="Reset").click()
            assert shown.all_inner_texts() == [c.readout(c.initial) for c in explorer.controls]


def test_a_finger_scrolls_past_a_plot_and_drags_only_sideways(browser, tmp_path):
    explorer = cu.explorers.line_by_hand(*cu.load_eleven_points().to_numpy().T)
    html = explorer.page().bundle()[0]["text/html"] + "<p style='height:300vh'>"
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.goto(write_page(tmp_path / "touch.html", html).as_uri())
        finger, readouts = context.new_cdp_session(page), page.locator(".widget-readout")

        def swipe(across, down):
            box = page.locator(".cu-drag").bounding_box()
            x, y = box["x"] + 30, box["y"] + box["height"] - 20
            for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
                points = [{"x": x + across * step, "y": y + down * step}] if step < 9 else []
                finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            return readouts.all_inner_texts()

        start = [control.readout(control.initial) for control in explorer.controls]
        dragged = swipe(12, 0)
        assert dragged != start
        assert swipe(2, -12) == dragged
        page.wait_for_function("scrollY > 0")


def test_play_runs_through_the_steps_and_stops(page, course):
    page.clock.install()
    page.goto(course.path.as_uri())
    box = page.locator(".cu-explorer", has=page.get_by_text(re.compile("^(Play|Stop)$"))).first
    steps = box.locator(".widget-readout").last
    box.get_by_role("button", name="Play").click()
    page.clock.run_for(1000)
    box.get_by_role("button", name="Stop").click()
    stopped_at = steps.inner_text()
    page.clock.run_for(1000)
    assert 0 < int(stopped_at) < 60 and steps.inner_text() == stopped_at
    box.get_by_role("button", name="Play").click()
    page.clock.run_for(9000)
    assert (steps.inner_text(), box.get_by_role("button", name="Play").count()) == ("60", 1)


def test_marks_stand_where_their_values_are_and_only_after_the_prediction(opened):
    marks = """track => ["::before", "::after"].map(side => getComputedStyle(track, side))
        .map(style => [style.content, parseFloat(style.getPropertyValue("--at"))])"""
    first, *_, last = (pair for pair in opened if "learning_rate" in pair[0].draw.__qualname__)
    assert [name for name, _ in first[1].locator(".slider-container").first.evaluate(marks)] == [
        "none"
    ] * 2
    explorer, box = last
    rates = explorer.controls[0]
    for name, at in box.locator(".slider-container").first.evaluate(marks):
        assert (
            rates.values[round(at / 100 * (len(rates.values) - 1))] == rates.marks[name.strip('"')]
        )


def test_a_users_headings_stay_text(page, tmp_path):
    heading = '</script><img src=x onerror="document.title=1">&amp; $a$ \x01'
    explorer = cu.explorers.bandwidth([1, 2, 3], [1, 3, 2], xlabel=heading, ylabel="</svg>'")
    explorer.alt = heading
    page.goto(write_page(tmp_path / "own.html", explorer.page().bundle()[0]["text/html"]).as_uri())
    box = page.locator(".cu-explorer")
    assert heading[:-2] in sliders.picture(box).text_content()
    assert (page.title(), page.locator("img").count()) == ("", 1)

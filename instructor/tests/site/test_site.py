"""The whole course as `regression-course site` builds it, read in Chromium and in Firefox."""

import io
import math
import re
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

from course_content import ROOT, lessons
from course_utils import exercises as bank
from course_utils.exercises._checker import judge
from course_utils.exercises._numbers import CORRECT, tolerance
from instructor.tests.site.static import REPOSITORY, SETTLE, findings
from teaching.site.runtime import unzipped
from tests.browser.chromium import new_page

LESSONS = {f"{path.stem}.html": nbformat.read(path, as_version=4) for path in lessons()}
PAGES = [*LESSONS, "index.html", "terms.html", "search.html?q=ridge", "credits.html"]
PAGES.append("progress.html")
BANDWIDTH = "05_choosing_the_bandwidth.html"

UNFOLD = "() => document.querySelectorAll('details').forEach(fold => { fold.open = true; })"
TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.textContent)"""
STUCK_SLIDERS = """() => [...document.querySelectorAll(".cu-explorer")].map(({shadowRoot: box}) =>
    [...box.querySelectorAll("input")].map(slider => {
        const before = box.querySelector("svg").innerHTML;
        const move = value => { slider.value = value; slider.dispatchEvent(new Event("input")); };
        const start = slider.value;
        move(start > slider.max / 2 ? 0 : slider.max);
        const isStuck = box.querySelector("svg").innerHTML === before;
        move(start); // At one end, a slider may rightly leave the next with no effect.
        return isStuck;
    }))"""
ANSWER = """([place, answers]) => answers.map(answer => {
    const form = document.querySelectorAll("form.number")[place];
    form.querySelector("input").value = answer;
    form.querySelector("button").click();
    return form.querySelector("output").value;
})"""
SEARCH = """query => {
    const box = document.querySelector("[name=q]");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("#found > li")].map(item => ({
        link: item.firstChild.getAttribute("href"),
        heading: item.firstChild.textContent,
        marked: [...item.querySelectorAll("mark")].map(mark => mark.textContent),
    }));
}"""


def tagged(name, tag):
    return [cell for cell in LESSONS[name].cells if tag in cell.metadata.get("tags", [])]


def code(name):
    return [cell for cell in LESSONS[name].cells if cell.cell_type == "code"]


def exercises(name):
    source = "".join(cell.source for cell in tagged(name, "exercise"))
    return [bank.exercises()[found] for found in re.findall(r'cu\.check\(\s*"(\w+)"', source)]


def test_every_link_and_anchor_leads_somewhere_and_nothing_is_fetched_from_elsewhere(html, site):
    anchors = {name: [tag["id"] for tag in page.select("[id]")] for name, page in html.items()}
    assert set(html) == {name.partition("?")[0] for name in PAGES}
    for name, page in html.items():
        assert len(anchors[name]) == len(set(anchors[name]))
        for tag in page.select("[href], [src], [srcset]"):
            target = urlsplit(tag.get("href") or tag.get("src") or tag["srcset"])
            if target.scheme:
                assert tag.name == "a" or target.scheme == "data", (name, target)
            else:
                assert (site / (target.path or name)).is_file(), (name, target)
                assert not target.fragment or target.fragment in anchors[target.path or name]


def test_nothing_comes_from_the_instructor_folder_or_names_this_machine(site):
    for path in site.rglob("*"):
        if path.is_file():
            content = path.read_bytes()
            if path.name == "course.zip":
                files = unzipped(content)
                assert all(
                    name.startswith(("course_", "data/", "lazy_", "in_page")) for name in files
                )
                content = b"".join(files.values())
            secrets = ("BEGIN SOLUTION", "HIDDEN TESTS", f"{ROOT}/")
            assert not [text for text in secrets if text.encode() in content], path


@pytest.mark.parametrize("name", LESSONS)
def test_the_page_holds_all_of_the_lesson(html, site, name):
    main, cells = html[name].main, LESSONS[name].cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    alts = [o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {})]
    assert [image["alt"] for image in main.select("img")] == alts
    assert len(main.select("picture > source")) == len(alts)
    printed = [
        output.text.strip("\n")
        for cell in cells
        for output in cell.get("outputs", [])
        if "text" in output and cell not in tagged(name, "exercise")
    ]
    assert [box.get_text().strip("\n") for box in main.select(".printed")] == printed
    assert len(main.select(".vote + .answer")) == len(tagged(name, "vote"))
    assert all(len(vote.select("input")) >= 3 for vote in main.select(".vote"))
    assert len(main.select(".practice")) == sum("cu.practice(" in c.source for c in code(name))
    assert len(main.select(".exercise > h3:first-child")) == len(tagged(name, "exercise"))
    solutions = [box.get_text() for box in main.select(".help pre")]
    assert solutions == [exercise.code() for exercise in exercises(name)]
    prose = " ".join(tag.get_text() for tag in main.select("p, li, td, label, .equation"))
    assert re.findall(r"(?:\$|\\[a-zA-Z]+|\*\*\w+\*\*|</?[a-z]+>).{0,30}", prose) == []

    links = {link.get_text(): link["href"] for link in main.select(".run a")}
    notebook = f"notebooks/{name.removesuffix('html')}ipynb"
    download = site / urlsplit(links["Download the notebook"]).path
    assert download.read_bytes() == (ROOT / notebook).read_bytes()
    assert links["Open it on Binder"].endswith(f"least-squares/HEAD?urlpath=lab/tree/{notebook}")
    assert links["Open it in Colab"].endswith(f"/example/least-squares/blob/main/{notebook}")


def test_the_install_lines_are_the_manuals(html):
    manual = (ROOT / "docs/learning.md").read_text("utf-8").replace("STUDENTS_URL", REPOSITORY)
    for name in ("index.html", BANDWIDTH):
        clone, enter, *lines = "\n".join(x.text for x in html[name].select(".commands")).split("\n")
        assert (clone, enter) == (f"git clone {REPOSITORY}", "cd least-squares")
        assert len(lines) == 3 and all(line in manual for line in lines)


def test_the_font_has_every_sign_in_the_formulas(html, site):
    signs = {s for page in html.values() for formula in page.select("math") for s in formula.text}
    with TTFont(site / "static/math.woff") as font:
        lacking = signs - set(map(chr, font.getBestCmap()))
        assert "MATH" in font and ord("𝜃") in font.getBestCmap()
    assert lacking <= set("\u2061\u2063\ufe00")  # Which are invisible.


def test_terms_and_symbols_link_to_their_definitions(html):
    page = html["terms.html"]
    assert page.select("td strong") == [] and len(page.select("td a")) > 30
    terms = {term.get_text(): term.find_next("dd") for term in page.select("dt")}
    assert not [term for term in terms if re.search(r"^(You need|Predict\.|Next|In about)", term)]
    entry = terms["leave-one-out error"]
    assert entry.a["href"] == f"{BANDWIDTH}#term-leave-one-out-error"
    assert "CV" in entry.select_one(".equation").get_text()
    prose = "".join(cell.source for lesson in LESSONS.values() for cell in lesson.cells)
    boxed = [found for found in re.findall(r"\$\$(.*?)\$\$", prose, re.DOTALL) if "boxed" in found]
    assert len(page.select(".result")) == len(boxed)


# Those from the disk come together, since a browser starts a process at each change of origin.
@pytest.mark.parametrize("name", PAGES[::2] + PAGES[1::2])
def test_on_a_phone_nothing_runs_off_the_edge_and_every_slider_moves(visit, name):
    from_disk = PAGES.index(name) % 2
    tab = visit(name, from_disk)
    tab.evaluate(UNFOLD)
    tab.evaluate(SETTLE)
    assert tab.evaluate(TOO_WIDE, "html, .printed, .commands, .equation, .table, .output") == []
    assert tab.evaluate("() => [...document.fonts].map(font => font.status)") == ["loaded"]
    stuck = tab.evaluate(STUCK_SLIDERS)
    assert all(sliders and not any(sliders) for sliders in stuck)
    if name in LESSONS:
        assert len(stuck) == sum("cu.explorers." in cell.source for cell in code(name))
    else:
        assert len(stuck) == (name == "index.html")

    random = np.random.default_rng(0)
    chosen = exercises(name) if name in LESSONS and from_disk else []
    numbers = [one for one in chosen if one.inputs is None and not one.derivation]
    for place, exercise in enumerate(numbers):
        right = exercise.answer()
        answers = [float(f"{right:.2g}"), *random.normal(right, 3, 5).round(3).tolist()]
        for value in (right, *(value for value, _ in exercise.mistakes)):
            answers += [
                float(value + step * tolerance(value))
                for step in (-10.1, -9.9, -1.01, -0.99, 0, 0.99, 1.01, 9.9, 10.1)
            ]
        shown = tab.evaluate(ANSWER, [place, list(map(repr, answers))])
        for answer, text in zip(answers, shown, strict=True):
            message = judge(exercise, answer).message
            expected = f"{'✓' if message == CORRECT else '✗'} {message}"
            assert _without_its_number(text) == _without_its_number(expected), answer


def _without_its_number(verdict):
    return re.sub(r"yet: \S+", "yet:", verdict.lower())


def test_from_a_file_a_number_may_be_arithmetic_and_the_rest_says_how_to_serve(visit):
    tab = visit(BANDWIDTH, from_disk=True)
    notes = tab.evaluate("() => [...document.querySelectorAll('.aside a')].map(link => link.hash)")
    assert notes.count("#serve") == len(exercises(BANDWIDTH))  # Less the number, plus practice.
    right = ["10.5", " 10,5 ", "21/2", "3^2 + 1.5", "1.05E1", "−3**2 + 19.5", "√4 × 5.25"]
    right += ["np.sqrt(441) / 2", "exp(log(10.5))", "2**3**2 - 501.5", "20 - 5 - 4.5", "42/2/2"]
    right += ["5.25 sqrt(2 ln exp(2))", "3.5√(9)"]
    assert tab.evaluate(ANSWER, [0, right]) == ["✓ Correct."] * len(right)
    unclear = ["10,500", "10 .5", "(10.5", "10.5)", "1/0", "ten", "1.0.5", "2*", "constructor(1)"]
    unclear.append("10.5 Å")
    assert {text[:16] for text in tab.evaluate(ANSWER, [0, unclear])} == {"✗ That cannot be"}
    assert tab.evaluate(ANSWER, [0, ["log(2)"]]) == [f"✗ Not yet: {math.log(2):g} is too low."]


@pytest.mark.parametrize("from_disk", [False, True])
def test_search_puts_the_definition_first_with_an_excerpt(visit, from_disk):
    tab = visit("search.html?q=leave-one-out", from_disk)
    assert (
        tab.evaluate("() => document.querySelector('#found mark').textContent") == "leave-one-out"
    )
    found = tab.evaluate(SEARCH, "leave-one-out")
    assert found[0]["heading"] == "Leave-one-out cross-validation"
    for name in {result["link"].partition("#")[0] for result in found}:
        text = "".join(cell.source for cell in LESSONS[name].cells)
        assert re.search("leave.one.out", text, re.IGNORECASE)
    firsts = {
        "Leave one out": f"{BANDWIDTH}#term-leave-one-out-error",
        "SVD": "B_eigenvalues_and_svd.html#term-singular-value-decomposition",
        "generalized least squares": "16_correlated_noise.html#term-generalised-least-squares",
        "eigenvalues": "B_eigenvalues_and_svd.html#term-eigenvalue",
        "cook’s distance": "12_outliers.html#term-cook-s-distance",
    }
    assert {query: tab.evaluate(SEARCH, query)[0]["link"] for query in firsts} == firsts
    assert "KernelReg" in tab.evaluate(SEARCH, "kernelreg")[0]["marked"]
    for query in ("zebra", "(", "<img src=x>zebra"):
        assert tab.evaluate(SEARCH, query) == []
    assert tab.evaluate("() => document.images.length") == 0


def test_search_finds_every_term_where_it_is_defined(page, address, html):
    page.goto(f"{address}search.html")
    terms = html["terms.html"].select("dt")
    search_all = f"queries => queries.map(query => ({SEARCH})(query)[0].link)"
    firsts = page.evaluate(search_all, [term.get_text() for term in terms])
    for term, first in zip(terms, firsts, strict=True):
        assert first.partition("#")[2].startswith(term["id"].rstrip("s")), term.get_text()


def test_the_theme_reaches_the_figures_and_is_remembered(visit):
    def commonest_grey(tab):
        tab.evaluate("() => document.querySelector('picture').scrollIntoView()")
        shot = Image.open(io.BytesIO(tab.screenshot())).convert("L").crop((60, 90, 330, 250))
        return np.argmax(shot.histogram())

    switch = "() => document.querySelector('.theme').click()"
    tab = visit(BANDWIDTH)
    assert commonest_grey(tab) == 255
    tab.evaluate(switch)
    assert commonest_grey(visit(BANDWIDTH)) == 17
    tab.evaluate(switch)


@pytest.mark.parametrize(
    ("name", "scheme", "width"),
    [
        ("00_start_here.html", "light", 1280),
        (BANDWIDTH, "dark", 360),
        ("index.html", "dark", 1280),
        ("search.html?q=leverage", "light", 360),
    ],
)
def test_axe_finds_nothing(browser, address, name, scheme, width):
    with new_page(browser, width) as page:
        page.emulate_media(color_scheme=scheme)
        page.goto(address + name)
        page.evaluate(UNFOLD)
        page.evaluate(SETTLE)
        assert findings(page, contrast=True) == []
        if name == "index.html":
            page.locator("main").evaluate("main => main.append(document.createElement('input'))")
            assert [rule for rule, _ in findings(page, contrast=False)] == ["label"]


def test_a_reader_finds_a_term_reads_the_hints_and_takes_the_notebook(browser, address):
    with new_page(browser, 360) as page:
        problems = []
        page.route(re.compile(f"^(?!{re.escape(address)})"), lambda route: route.abort())
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on(
            "request", lambda r: re.search("pyodide|zip|variables", r.url) and problems.append(r)
        )
        page.on("pageerror", lambda error: problems.append(error))
        page.goto(address)
        page.get_by_role("searchbox").fill("smoother matrix")
        page.keyboard.press("Enter")
        page.wait_for_url("**/search.html?q=smoother+matrix")
        page.locator("#found a").first.click()
        assert page.locator("dfn:target").inner_text() == "smoother matrix"
        page.get_by_role("button", name="Contents").click()
        page.locator("#contents").get_by_role("link", name="Bias and variance", exact=True).click()
        assert not page.locator("#contents").is_visible()

        for exercise, box in zip(exercises(BANDWIDTH), page.locator(".help").all(), strict=True):
            for position, hint in enumerate(exercise.hints, start=1):
                assert hint not in box.inner_text()
                box.get_by_text(f"Hint {position} of").click()
                assert hint in box.inner_text()
            assert not box.locator("pre").is_visible()
            box.get_by_text("Solution", exact=True).click()
            assert box.locator("pre").all_inner_texts() == [exercise.code()]

        page.get_by_role("link", name="the notebook", exact=True).first.click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the notebook").click()
        assert Path(download.value.suggested_filename).stem == Path(BANDWIDTH).stem
        assert problems == []


def test_a_handout_is_light_has_no_controls_and_cuts_nothing_off(browser, site):
    with new_page(browser, 658) as page:  # A4 less its margins.
        page.emulate_media(media="print", color_scheme="dark")
        page.goto((site / "07_gradient_descent.html").as_uri())
        page.evaluate(SETTLE)
        controls = page.locator("input:not([type=range]), summary, button, nav")
        assert controls.filter(visible=True).all_text_contents() == []
        assert page.locator(".cu-explorer .widget-readout").first.is_visible()
        assert page.evaluate(TOO_WIDE, "html, pre, .equation, .table") == []
        assert page.evaluate("getComputedStyle(document.body).color") == "rgb(29, 31, 33)"
        assert "in this page's folder" in page.locator(".download").text_content()

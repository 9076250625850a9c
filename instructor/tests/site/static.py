"""Building the site, and serving it on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from axe_playwright_python.sync_playwright import Axe

from course_utils._cli import main
from teaching.site import results

REPOSITORY = "https://github.com/example/least-squares"
PHONE = 360, 740
# Types an exercise's answer into its box, and gives the verdict.
ANSWER = """async ([name, text]) => {
    const find = () => [...document.querySelectorAll(".box label")]
        .find(label => label.textContent === `Your answer to ${name}`)?.parentElement;
    while (!find()) await new Promise(requestAnimationFrame);
    const form = find(), field = form.querySelector("input, textarea");
    field.value = text;
    field.dispatchEvent(new Event("input"));
    form.querySelector("button").click();
    while (!form.querySelector("output").textContent) await new Promise(requestAnimationFrame);
    return form.querySelector("output").innerText;
}"""
SETTLE = """async () => {
    await document.fonts.load("1em 'Course Math'");
    const explorers = [...document.querySelectorAll(".cu-explorer")];
    do await new Promise(requestAnimationFrame); while (!explorers.every(box => box.shadowRoot));
    for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
}"""


def build_site(folder, cache, *options):
    """Run the command with a cache of its own, and give its exit status."""
    with patch.object(results, "cache_folder", lambda: cache):
        return main(["site", str(folder), *options])


def build_whole(folder):
    """Build the course's site from nothing, and give the HTML of each output of the lessons."""
    outputs = []

    def run_and_note(*arguments, run=results.of, **options):
        notebooks = run(*arguments, **options)
        cells = [cell for notebook in notebooks.values() for cell in notebook.cells]
        bundles = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        outputs.extend(bundle["text/html"] for bundle in bundles if "text/html" in bundle)
        return notebooks

    with patch.object(results, "of", run_and_note):
        assert build_site(folder, folder.with_name("cache"), "--repository", REPOSITORY) == 0
    return outputs


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder):
    """Give the address of `folder`, below the server's root, where an absolute link would break."""
    handler = partial(QuietHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


def findings(page, contrast):
    options = {"resultTypes": ["violations"], "rules": {"color-contrast": {"enabled": contrast}}}
    violations = Axe().run(page, options=options).response["violations"]
    return [
        (violation["id"], node["html"]) for violation in violations for node in violation["nodes"]
    ]

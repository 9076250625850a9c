"""The Firefox on PATH, driven through WebDriver BiDi, since Playwright needs a build of its own."""

import json
import re
import shutil
from base64 import b64decode
from contextlib import closing, contextmanager

import websocket

from tests.browser.server import running, wait_for

MISSING = "no firefox or firefox-esr on PATH"
PREFERENCES = {
    "network.dns.disabled": True,  # With no names resolved, Firefox cannot call home.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.sessionhistory.max_total_viewers": 0,  # Pages that were left are not kept alive.
}


def find_firefox():
    return shutil.which("firefox") or shutil.which("firefox-esr")


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, width, height=900):
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", context=self.context, viewport=size)
        self.call("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        """As Playwright's `Page.evaluate`, for a function whose result is JSON."""
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        target = {"context": self.context}
        reply = self.call("script.evaluate", expression=call, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def screenshot(self):
        return b64decode(
            self.call("browsingContext.captureScreenshot", context=self.context)["data"]
        )


@contextmanager
def firefox_tab(profile):
    lines = (f"user_pref({json.dumps(list(pair))[1:-1]});" for pair in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [find_firefox(), "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "firefox.log"
    with running(command, log) as process:
        address = wait_for(lambda: re.search(r"ws://\S+", log.read_text("utf-8")), process, log)
        socket = websocket.create_connection(f"{address[0]}/session", 120, suppress_origin=True)
        with closing(socket):
            yield Tab(socket)

"""Working a notebook in JupyterLab, on a server from `server.jupyter_server`."""

import json
from urllib.parse import quote
from uuid import uuid4

NOTEBOOK = "window.jupyterapp?.shell.currentWidget"
POLLING_MS = 50  # By default, Playwright has the browser draw frames for as long as it waits.


def open_notebook(page, server, path):
    """Open `path`, relative to the server's folder, and wait until its kernel is ready."""
    # A workspace of its own, or JupyterLab would reopen the tabs of earlier tests.
    page.goto(server.url(f"lab/workspaces/{uuid4().hex}/tree/{quote(str(path))}"))
    wait_for_kernel(page)


def open_launcher(page, server):
    """Load JupyterLab with no notebook open."""
    page.goto(server.url(f"lab/workspaces/{uuid4().hex}"))
    page.locator(".jp-Launcher").wait_for()
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def wait_for_kernel(page):
    page.wait_for_function(
        f"""() => {{
            const kernel = {NOTEBOOK}?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }}""",
        polling=POLLING_MS,
    )
    page.locator("#jupyterlab-splash").wait_for(state="detached")


def run_command(page, command, **arguments):
    """Do what a menu item does, such as "docmanager:save", and wait for it to finish."""
    page.evaluate(
        """([command, args]) => {
            window.commandDone = false;
            window.commandResult = window.jupyterapp.commands.execute(command, args)
                .finally(() => { window.commandDone = true; });
        }""",
        [command, arguments],
    )
    # Unlike `evaluate`, this wait has a time limit.
    page.wait_for_function("window.commandDone", polling=POLLING_MS)
    page.evaluate("async () => { await window.commandResult; }")


def run_all(page):
    """Run All Cells, and wait until the last has finished or one has failed."""
    run_command(page, "notebook:run-all-cells")
    wait_for_kernel(page)


def cells(page):
    """The open notebook's cells as they would be saved, whether on screen or not."""
    return json.loads(page.evaluate(f"JSON.stringify({NOTEBOOK}.content.model.toJSON().cells)"))


def complaints(page):
    """The text of every exception and everything written to stderr in the open notebook."""
    return [
        output.get("text") or f"{output['ename']}: {output['evalue']}"
        for cell in cells(page)
        for output in cell.get("outputs", [])
        if output["output_type"] == "error" or output.get("name") == "stderr"
    ]

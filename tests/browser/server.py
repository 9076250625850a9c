"""A real Jupyter server on loopback that neither reads nor changes the user's Jupyter settings."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

JUPYTERLAB = (sys.executable, "-m", "jupyterlab")
CONFIG = {
    "ServerApp": {"port": 0, "allow_root": True, "open_browser": False},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        # These three would otherwise reach for the internet.
        "news_url": None,
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "extension_manager": "readonly",
    },
}
NO_NEWS = {"apputils-extension/notification": {"fetchNews": "false"}}
LAB_SETTINGS = NO_NEWS | {
    # By default JupyterLab puts only the cells near the viewport in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
}
# Leaves out the teacher's extensions, which a student lacks, and the search for language servers.
AS_A_STUDENT = {"JUPYTER_CONFIG_PATH": str(Path(__file__).with_name("as_a_student"))}


@dataclass(frozen=True)
class Server:
    base_url: str
    token: str
    process: subprocess.Popen
    log: Path
    folder: Path

    def url(self, path=""):
        """The address of `path`, with the token that logs a browser in."""
        return f"{self.base_url}{path}{'&' if '?' in path else '?'}token={self.token}"


def isolated_environment(home, lab_settings=LAB_SETTINGS):
    """Environment variables that keep all of Jupyter's own files under `home`."""
    config = home / "config"
    files = {config / "jupyter_server_config.json": CONFIG}
    for plugin, settings in lab_settings.items():
        files[config / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"] = settings
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content), encoding="utf-8")
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("JUPYTER")}
    return inherited | {
        "JUPYTER_CONFIG_DIR": str(config),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "IPYTHONDIR": str(home / "ipython"),
    }


@contextmanager
def running(command, log, **options):
    """Run a command with its output in `log`; afterwards end it and all that it started."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        yield process
    finally:
        if process.poll() is None:
            children = psutil.Process(process.pid).children(recursive=True)
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            for survivor in (process, *children):
                with suppress(psutil.NoSuchProcess):
                    survivor.kill()
            process.wait()


def wait_for(probe, process, log, seconds=120):
    """The first true result of `probe()`, or an error that quotes the process's log."""
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        if result := probe():
            return result
        time.sleep(0.1)
    raise RuntimeError(f"{process.args} did not get ready:\n{log.read_text(errors='replace')}")


@contextmanager
def jupyter_server(folder, *arguments, command=JUPYTERLAB, env=None, lab_settings=LAB_SETTINGS):
    """Run `command` with `arguments` in `folder`, and give the Server that it starts.

    `env` adds environment variables. `lab_settings={}` gives JupyterLab as a newcomer has it.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        log = home / "server.log"
        environment = isolated_environment(home, lab_settings) | (env or {})

        def announcement():
            for path in home.glob("runtime/jpserver-*.json"):
                # The file appears before it is complete, and before the server listens.
                with suppress(json.JSONDecodeError, ConnectionError):
                    info = json.loads(path.read_text(encoding="utf-8"))
                    socket.create_connection(("127.0.0.1", info["port"])).close()
                    return info

        with running([*command, *arguments], log, cwd=folder, env=environment) as process:
            info = wait_for(announcement, process, log)
            yield Server(info["url"], info["token"], process, log, Path(info["root_dir"]))

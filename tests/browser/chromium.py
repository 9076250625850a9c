"""The Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# The first is the same engine with no window or menus, and starts pages sooner.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
MISSING = f"no browser on PATH (looked for {', '.join(NAMES)})"
# Generous, since a test waits this long only when it is about to fail.
TIMEOUT_MS = 120_000
DISABLED_FEATURES = [
    # The address bar's menus are pages, which take a second to load for each new context.
    "WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
    "SpareRendererForSitePerProcess",  # A process for a next page that seldom comes.
    # This list replaces Playwright's, so it repeats what would call home or upset its control.
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
    "PreconnectToSearch,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding",
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose,ThirdPartyStoragePartitioning",
]
ARGUMENTS = ["--disable-gpu", f"--disable-features={','.join(DISABLED_FEATURES)}"]


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def launch_chromium():
    executable = find_chromium()
    if executable is None:
        raise RuntimeError(MISSING)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=ARGUMENTS) as browser,
    ):
        yield browser


@contextmanager
def new_page(browser, width=1280, height=900):
    """A tab with cookies and storage of its own."""
    with browser.new_context(viewport={"width": width, "height": height}) as context:
        context.set_default_timeout(TIMEOUT_MS)
        yield context.new_page()

"""The Chromium on PATH, driven by Playwright."""

import csv
import shutil
from urllib.parse import urlencode, urlsplit

import pytest

COMMANDS = "chromium-headless-shell", "chromium", "chromium-browser"  # the first is the quickest
PHONE = {"width": 360, "height": 740}
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


# Not for the session: while Playwright runs, its event loop occupies the main thread.
@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, COMMANDS)), None)
    if not path:
        pytest.skip("Chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def tab(chromium):
    """A page that fails its test if it reports an error or asks another host for anything."""
    faults = []

    def check_message(message):
        # Chromium logs every 4xx answer, and those are how the API says that a name is unknown.
        refused = "Failed to load resource" in message.text and "/api/" in message.location["url"]
        if message.type in ("error", "warning") and not refused:
            faults.append(message.text)

    def check_request(request):
        if urlsplit(request.url).hostname != "localhost":
            faults.append(request.url)

    with chromium.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("console", check_message)
        page.on("pageerror", faults.append)
        page.on("request", check_request)
        yield page
    assert faults == []


@pytest.fixture
def visit(tab, service_url):
    """Opens a view of the explorer, as in `visit("sets", example=["China", "India"])`."""
    return lambda view, **state: tab.goto(f"{service_url}/#/{view}?{urlencode(state, doseq=True)}")


def suggested(tab):
    return tab.locator(".suggestions .what > .name")


def chips(tab, label="Examples"):
    return tab.get_by_role("list", name=label).locator(".chip span")


def field(tab, label="Examples"):
    return tab.get_by_role("combobox", name=label)


def settled(tab):
    """Wait until every answer is shown."""
    tab.wait_for_function(
        "() => document.querySelector('main *') && !document.querySelector('[aria-busy]')"
    )


def copied(tab, label):
    tab.get_by_role("button", name=label).click()
    tab.get_by_role("button", name="Copied").wait_for()
    return tab.evaluate("navigator.clipboard.readText()")


def downloaded_rows(tab):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))

"""Headless Chromium, for the tests of pages."""

import os
import shutil
import subprocess

import pytest
from pages import snakelab, wait_for_viewer
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "chrome"]
    paths = list(filter(None, map(shutil.which, names)))
    assert paths, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=paths[0])


@pytest.fixture
def visit(browser):
    """Opens a file or an address. The test fails if that logs anything or asks elsewhere."""
    page, problems = browser.new_page(), []
    refusal = "Failed to load resource"
    page.on("console", lambda it: refusal in it.text or problems.append(it.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: problems.append(dialog.message))

    def open_page(place):
        is_served = isinstance(place, str)
        address = place if is_served else place.as_uri()
        own = "/".join(address.split("/")[:3]) + "/" if is_served else address
        page.on("request", lambda it: it.url.startswith(own) or problems.append(it.url))
        page.goto(address)
        wait_for_viewer(page)
        return page

    yield open_page
    page.close()
    assert problems == []


@pytest.fixture
def view():
    """Starts `snakelab view` in a folder, and gives its address."""
    servers = []

    def start(folder, *arguments):
        command = ["snakelab", "view", "--no-open", *arguments]
        server = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, text=True
        )
        servers.append(server)
        return server.stdout.readline().strip()

    yield start
    for server in servers:
        server.kill()
        server.communicate()


@pytest.fixture(scope="session")
def large_run(tmp_path_factory):
    """The folder of a run of 100,000 games."""
    folder = tmp_path_factory.mktemp("large")
    boards = ["--width", "10-16", "--height", "10-16", "--games", "50000"]
    snakelab(folder, "run", "-s", "area", "-s", "bfs", *boards)
    return folder

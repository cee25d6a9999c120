"""Headless Chromium, for the tests of pages."""

import os
import shutil

import pytest
from pages import wait_for_viewer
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
    """Opens a page. The test fails if it logs anything or requests another URL."""
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error))
    page.on("dialog", lambda dialog: problems.append(dialog.message))

    def open_file(path):
        page.on(
            "request", lambda it: it.url == path.as_uri() or problems.append(it.url)
        )
        page.goto(path.as_uri())
        wait_for_viewer(page)
        return page

    yield open_file
    page.close()
    assert problems == []

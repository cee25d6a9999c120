"""A report in Firefox, which Playwright cannot drive in the build that distributions ship."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from pages import FIND_LABEL_OVERLAPS, snakelab


@pytest.fixture
def firefox(tmp_path):
    names = [os.environ.get("FIREFOX", "firefox-esr"), "firefox"]
    paths = list(filter(None, map(shutil.which, names)))
    assert paths, "install Firefox, or name it in FIREFOX"
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    profile = tmp_path / "profile"
    profile.mkdir()
    (profile / "user.js").write_text(f'user_pref("marionette.port", {port});')
    flags = ["--headless", "--marionette", "--no-remote", "--profile", profile]
    # Firefox asks no server for anything when it is offline, and the pages need none.
    process = subprocess.Popen([paths[0], *flags, "--offline"])
    try:
        driver = Marionette("127.0.0.1", port=port)
        driver.start_session(timeout=120)
        yield driver
    finally:
        process.kill()
        process.wait()


def evaluate(firefox, expression):
    return firefox.execute_script(f"return {expression}", sandbox=None)


def wait_for_viewer(firefox):
    viewer = firefox.find_element(By.CSS_SELECTOR, ".viewer")
    Wait(firefox, 60).until(lambda _: viewer.get_attribute("aria-busy") == "false")


def test_a_report_works_from_a_file(firefox, tmp_path):
    players = ["-s", "prison", "-s", "bfs", "--games", "40", "--format", "jsonl"]
    records = list(map(json.loads, snakelab(tmp_path, "run", *players).splitlines()))
    explained = json.loads(
        snakelab(tmp_path, "explain", "1/bfs", "--seed", "2", "--format", "jsonl")
    )
    report = tmp_path / "snakelab-results/reports/1/report.html"
    firefox.navigate(report.as_uri())
    wait_for_viewer(firefox)

    def find(selector):
        return firefox.find_element(By.CSS_SELECTOR, selector)

    def picture():
        return evaluate(firefox, "document.querySelector('canvas').toDataURL()")

    for width in [1280, 500]:
        firefox.set_window_rect(width=width, height=900)
        assert evaluate(firefox, "document.documentElement.scrollWidth <= innerWidth")
        assert evaluate(firefox, f"({FIND_LABEL_OVERLAPS})()") == []

    plain = picture()
    find("[name=reachable]").click()
    assert picture() != plain

    find(".seeds tbody tr:nth-child(3) button").click()
    wait_for_viewer(firefox)
    find("[name=end]").click()
    states = firefox.find_elements(By.CSS_SELECTOR, ".screens p")
    for state, record in zip(states, records[4:6], strict=True):
        assert f"score {record['score']}." in state.text
    find(".screens > :last-child .why button").click()
    find(".viewer").send_keys(Keys.ARROW_RIGHT)
    assert int(find("[name=move]").get_property("value")) == explained["losing_move"]

    firefox.navigate("about:blank")
    firefox.navigate(report.as_uri() + "#viewer=1&seed=9&player=bfs&move=5")
    wait_for_viewer(firefox)
    assert [find(f"[name={it}]").get_property("value") for it in ["seed", "move"]] == [
        "9",
        "5",
    ]

"""The pages in Firefox, which Playwright cannot drive in the build that distributions ship."""

import json
import os
import shutil
import socket
import subprocess
from functools import partial

import pytest
from marionette_driver import By, Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from pages import FIND_LABEL_OVERLAPS, LOADED, check_random_games, snakelab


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
    flags = [
        "--headless",
        "--marionette",
        "--remote-allow-system-access",
        "--no-remote",
        "--profile",
        profile,
    ]
    # Firefox asks no server for anything when it is offline, but for loopback.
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
    snakelab(tmp_path, "run", "-s", "prison", "-s", "bfs", "--games", "40")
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

    seed = find("[name=seed]").get_property("value")
    explained = json.loads(
        snakelab(tmp_path, "explain", "1/bfs", "--seed", seed, "--format", "jsonl")
    )
    find(".screens > :last-child .why button").click()
    find(".viewer").send_keys(Keys.ARROW_RIGHT)
    assert int(find("[name=move]").get_property("value")) == explained["losing_move"]

    firefox.navigate("about:blank")
    firefox.navigate(report.as_uri() + f"#viewer=1&seed={seed}&player=bfs&move=5")
    wait_for_viewer(firefox)
    assert evaluate(firefox, "[viewers[0].screens.length, viewers[0].frame]") == [1, 5]


def test_random_games_of_a_large_run_open_by_keyboard(firefox, view, large_run):
    def keyboard(selector, *keys):
        evaluate(firefox, f"document.querySelector('{selector}').focus()")
        typing = firefox.actions.sequence("key", "keyboard")
        typing.send_keys("".join(keys).replace("Enter", Keys.ENTER)).perform()

    firefox.navigate(view(large_run, "1"))
    for width, scheme in [(1280, 1), (1280, 0), (500, 1), (500, 0)]:
        firefox.set_window_rect(width=width, height=900)
        firefox.set_pref("layout.css.prefers-color-scheme.content-override", scheme)
        query = (
            f"matchMedia('(prefers-color-scheme: {['dark', 'light'][scheme]})').matches"
        )
        Wait(firefox, 60).until(partial(evaluate, expression=query))
        evaluate(firefox, LOADED)
        check_random_games(
            large_run, keyboard, partial(evaluate, firefox), 13, width + scheme
        )

"""`snakelab view`, while its lab changes."""

import signal
import sqlite3
import subprocess

import pytest
from pages import check_random_games, control, frame, snakelab, wait_for_viewer
from playwright.sync_api import expect

SLOW = {"timeout": 60_000}


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_random_games_of_a_large_run_open_by_keyboard(
    width, scheme, visit, view, large_run
):
    page = visit(view(large_run, "1"))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)

    def keyboard(selector, *keys):
        page.locator(selector).focus()
        for key in keys:
            page.keyboard.press(key)

    check_random_games(large_run, keyboard, page.evaluate, 13, f"{width}{scheme}")


def test_a_large_run_is_first_a_draft_and_then_whole(visit, view, large_run):
    address = view(large_run, "1")
    page = visit(address + "#seed=49999&player=bfs&move=4")
    draft = page.request.get(address).text()
    assert "only from the first seeds" in draft and "500 games a strategy" in draft
    expect(page.locator("p", has_text="50,000 games a strategy")).to_be_attached(**SLOW)
    expect(page.locator("main .notice:visible")).to_have_count(0)
    assert (control(page, "seed").input_value(), frame(page)) == ("49999", 4)
    expect(page.locator("canvas")).to_be_in_viewport(ratio=0.95)
    expect(control(page, "count")).to_contain_text("of 2,000 listed")
    control(page, "further").click()
    expect(control(page, "count")).to_contain_text("of 4,500 listed")
    control(page, "seed").fill("50000")
    page.keyboard.press("Enter")
    expect(control(page, "missing")).to_contain_text("its seeds are 0-49999")


def test_the_list_has_verdicts_and_opens_runs_together(visit, view, tmp_path):
    hostile = "<img src=x onerror=alert(1)>"
    snakelab(
        tmp_path, "run", "-s", "bfs", "-s", "area", "--games", "30", "--label", hostile
    )
    page = visit(view(tmp_path))
    expect(page.locator(".runs li")).to_contain_text([hostile])
    page.get_by_label("Run 1").check()
    snakelab(tmp_path, "run", "-s", "prison", "--games", "30", "--note", hostile)
    verdicts = ["prison has a mean of", "area is better than bfs"]
    expect(page.locator(".result")).to_contain_text(verdicts, **SLOW)
    expect(page.locator(".runs q")).to_have_text(hostile)
    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Run 2").check()
    page.get_by_role("button", name="together").click()
    expect(page.locator(".screen h3")).to_have_text(["2/prison", f"{hostile}/area"])
    control(page, "seed").fill("17")
    page.keyboard.press("Enter")
    wait_for_viewer(page)
    control(page, "end").click()
    last = frame(page)
    page.wait_for_url(f"**&move={last}")
    page.get_by_role("link", name="All runs").click()
    page.go_back()
    expect(control(page, "move")).to_have_value(str(last))
    assert control(page, "seed").input_value() == "17"


def test_a_run_is_followed_from_its_start_until_it_is_removed(visit, view, tmp_path):
    snakelab(tmp_path, "run", "-s", "bfs", "--games", "1")
    address = view(tmp_path) + "runs?run=2"
    page = visit(address)
    expect(page.locator("main .notice")).to_contain_text("there is no run `2`")
    bot = ["--bot", "slow=sleep 0.1; yes r", "--threads", "1", "--games", "100000"]
    run = subprocess.Popen(["snakelab", "run", *bot], cwd=tmp_path)
    try:
        notice = page.locator(".text .notice")
        expect(notice).to_contain_text("Run 2 is not finished", **SLOW)
        expect(page.locator("canvas")).to_be_attached()
        page.get_by_text("Quantiles", exact=True).click()
        expect(notice).not_to_have_text(notice.inner_text(), **SLOW)
        expect(page.locator("details[open]")).to_have_count(1)
    finally:
        run.send_signal(signal.SIGINT)
        run.wait()
    snakelab(tmp_path, "remove", "2", "--yes")
    expect(page.locator("#status")).to_contain_text("there is no run `2`", **SLOW)
    control(page, "seed").fill("1")
    page.keyboard.press("Enter")
    control(page, "seed").fill("2")
    page.keyboard.press("Enter")
    expect(control(page, "missing")).to_contain_text("there is no run `2`")


def test_a_game_that_is_damaged_while_its_run_is_open_gets_a_message(
    visit, view, tmp_path
):
    snakelab(tmp_path, "run", "-s", "bfs", "--games", "30")
    page = visit(view(tmp_path, "1") + "#seed=3")
    with sqlite3.connect(tmp_path / "snakelab-results/lab.sqlite") as database:
        database.execute("UPDATE games SET score = score + 1 WHERE seed = 9")
    control(page, "seed").fill("9")
    page.keyboard.press("Enter")
    expect(control(page, "missing")).to_contain_text("does not match its digest")
    page.go_back()
    expect(page.locator("canvas")).to_be_visible()


def test_a_later_revision_leaves_a_seed_that_is_being_typed(visit, view, large_run):
    page = visit(view(large_run, "1"))
    page.evaluate("viewers[0].ui.seed.select()")
    page.locator("[name=seed]").press_sequentially("4810")
    page.evaluate("viewers[0].setData(viewers[0].root)")
    page.locator("[name=seed]").press("Enter")
    assert page.evaluate("viewers[0].seed") == "4810"

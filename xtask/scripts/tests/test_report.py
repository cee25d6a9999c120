"""The reports of runs."""

import json

import pytest
from pages import (
    FIND_LABEL_OVERLAPS,
    LONG,
    control,
    frame,
    pictures,
    replay,
    snakelab,
    wait_for_viewer,
)
from playwright.sync_api import expect

SALTS = ",".join(map(str, range(20)))
RUNS = {
    "default": ["--games", "60"],
    "trail": ["--games", "200", "--rules", "trail", "-s", "area", "-s", "random"],
    "one-game": ["--games", "1", "-s", "bfs", "-s", "bfs"],
    "zeros": ["--games", "5", "--food", "0"],
    "twenty": ["--games", "30", "-s", f"random:salt={SALTS}"],
    "starved": ["--games", "30", "--hunger", "20", "--start-length", "3"],
    "classic": ["--games", "20", "--rules", "classic", "--width", "6", "--height", "6"],
    "sweep": ["--games", "9", "-s", "multi", "-s", "multi:targets=1-3:routes=1,2"],
    "failing": ["--games", "9", "--bot", "bad=echo oops"],
    "labels": ["--games", "9", "--bot", "<script>=yes r", "--bot", f"{LONG}=yes d"],
}


@pytest.mark.parametrize("name", RUNS)
def test_a_report_fits_a_desktop_and_a_phone(name, visit, tmp_path):
    snakelab(tmp_path, "run", *RUNS[name], "--label", "<script>alert(1)</script>")
    page = visit(tmp_path / "snakelab-results/reports/1/report.html")
    expect(page.locator(".fact").nth(1)).to_contain_text("<script>alert(1)</script>")
    for width, scheme in [(1280, "light"), (360, "dark")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(FIND_LABEL_OVERLAPS) == []
    for index in range(control(page, "showing").locator("option").count() - 1):
        control(page, "showing").select_option(index=index)
        wait_for_viewer(page)
        control(page, "end").click()
        expect(page.locator(".state").last).to_contain_text("score")


def test_the_default_report_is_small_and_holds_its_telling_games(visit, tmp_path):
    lines = snakelab(tmp_path, "run", "--format", "jsonl", "--replays").splitlines()
    records = {(it["strategy"], it["seed"]): it for it in map(json.loads, lines)}
    report = tmp_path / "snakelab-results/reports/1/report.html"
    assert report.stat().st_size < 2_500_000
    page = visit(report)
    for size in [(1280, 720), (375, 667)]:
        page.set_viewport_size(dict(zip(["width", "height"], size)))
        for part in page.locator(".verdict, .brief dd, .contents a").all():
            expect(part).to_be_in_viewport()
    page.get_by_role("link", name="Where does each win?").click()
    expect(page.get_by_text("It does best at")).to_be_in_viewport()

    shown = set()
    for index in range(control(page, "showing").locator("option").count() - 1):
        control(page, "showing").select_option(index=index)
        seed, names = open_game(page)
        ends = page.evaluate(
            "viewers[0].screens.map(({ game }) => [[...game.bodyAt(game.moves)], game.foodAt(game.moves)])"
        )
        for name, (body, food) in zip(names, ends, strict=True):
            assert (body, set(food)) == replay(records[name, seed])
            shown.add((name, seed))
    assert len(shown) == page.evaluate("Object.keys(viewers[0].data.games).length") > 12


@pytest.fixture
def report(visit, view, tmp_path):
    """The served page of three players, and their records."""
    players = ["-s", "area", "-s", "bfs", "-s", "prison"]
    flags = ["--games", "30", "--width", "10-20", "--height", "12", "--format", "jsonl"]
    lines = snakelab(tmp_path, "run", *players, *flags).splitlines()
    scores = {(it["strategy"], it["seed"]): it for it in map(json.loads, lines)}
    return visit(view(tmp_path, "1")), scores


def open_game(page):
    wait_for_viewer(page)
    seed = int(control(page, "seed").input_value())
    return seed, page.locator(".screens h3").all_inner_texts()


def test_the_table_sorts_filters_and_opens_any_two_players(report):
    page, records = report
    control(page, "left").select_option(label="bfs")
    control(page, "right").select_option(label="area")
    wait_for_viewer(page)

    def lead(seed):
        return records["bfs", seed]["score"] - records["area", seed]["score"]

    def listed():
        return list(map(int, page.locator(".seeds tbody button").all_inner_texts()))

    page.get_by_role("button", name="lead", exact=True).click()
    assert listed() == sorted(range(30), key=lead)[:12]
    page.locator(".seeds tbody tr").nth(1).click()
    assert open_game(page) == (listed()[1], ["bfs", "area"])
    control(page, "more").click()
    control(page, "winner").select_option(label="area did better")
    assert sorted(listed()) == [seed for seed in range(30) if lead(seed) < 0]
    control(page, "winner").select_option(index=0)
    control(page, "filter").fill("17")
    assert listed() == [17]
    width = records["bfs", 17]["width"]
    control(page, "filter").fill(f"{width}x12 trapped")
    assert 17 in listed() and all(
        records["bfs", it]["width"] == width for it in listed()
    )


def test_each_dot_opens_the_games_that_its_tooltip_names(report):
    page, records = report
    opened = set()
    for dot in page.locator("[data-chart=seeds] circle").all():
        dot.hover(force=True)
        title, *results = page.locator(".tooltip").inner_text().splitlines()[:3]
        dot.click(force=True)
        seed, names = open_game(page)
        assert title == f"Seed {seed}"
        assert results == [f"{it}: {records[it, seed]['score']}" for it in names]
        opened.add(seed)
    assert opened == set(range(30))


def test_a_game_that_the_file_lacks_gets_a_command_that_opens_it(visit, view, tmp_path):
    snakelab(
        tmp_path, "run", "-s", "area", "-s", "bfs", "-s", "prison", "--games", "60"
    )
    page = visit(tmp_path / "snakelab-results/reports/1/report.html")
    control(page, "right").select_option(label="bfs")
    row = page.locator(".seeds tbody tr:not(.held)").first
    seed = int(row.locator("button").inner_text())
    row.click()
    command = control(page, "missing").locator("code").inner_text().split()
    assert command[:2] == ["snakelab", "view"]
    other = page.context.browser.new_page()
    other.goto(view(tmp_path, *command[2:]))
    assert open_game(other) == (seed, ["prison", "bfs"])
    other.close()


def test_the_losing_move_is_a_click_away_and_a_link_leads_back(report, tmp_path):
    page, _ = report
    flags = ["--seed", "4", "-s", "bfs", "--format", "jsonl"]
    explained = json.loads(snakelab(tmp_path, "explain", *flags))
    page.goto(page.url + "#viewer=1&seed=4&player=bfs&move=3")
    expect(control(page, "move")).to_have_value("3")
    assert open_game(page) == (4, ["bfs"])
    page.get_by_role("button", name="Losing move").click()
    assert frame(page) == explained["losing_move"] - 1
    with_escape = pictures(page)
    page.evaluate("viewers[0].screens[0].game.why.escape = []; viewers[0].draw()")
    assert pictures(page) != with_escape

    other = page.context.browser.new_page()
    other.goto(control(page, "link").evaluate("link => link.href"))
    assert (open_game(other), pictures(other)) == ((4, ["bfs"]), with_escape)
    other.close()


def test_keys_work_after_a_click_and_in_a_second_viewer(visit, tmp_path):
    snakelab(tmp_path, "run", "-s", "prison", "--games", "3")
    snakelab(tmp_path, "run", "-s", "area", "--games", "3", "--rules", "trail")
    page = visit(tmp_path / snakelab(tmp_path, "report", "1", "2").strip())
    first, second = page.locator(".viewer").all()
    for name in ["forward", "deadEnds"]:
        first.locator(f"[name={name}]").click()
        for label in ["Pause", "Play"]:
            page.keyboard.press("Space")
            expect(first.locator("[name=play]")).to_have_text(label)
    assert first.locator("[name=deadEnds]").is_checked()
    second.evaluate("viewer => viewer.scrollIntoView()")
    page.keyboard.press("ArrowRight")
    expect(second.locator("[name=move]")).to_have_value("1")

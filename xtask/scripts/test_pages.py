"""The pages in a real browser. `cargo xtask browser` runs these, with snakelab on the path."""

import json
import os
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

LONG = "蛇のボット-" + "змея" * 12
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
# Finds chart labels that leave their chart or run into each other.
FIND_LABEL_OVERLAPS = """() => [...document.querySelectorAll("figure svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter((text) => text.textContent.trim());
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.3 * Math.min(a.height, b.height);
    const isOutside = (box) => box.left < frame.left || box.right > frame.right
        || box.top < frame.top || box.bottom > frame.bottom;
    return texts
        .filter((_, i) => isOutside(boxes[i]) || boxes.slice(0, i).some((box) => meet(box, boxes[i])))
        .map((text) => `${svg.parentNode.dataset.chart}: ${text.textContent.trim()}`);
})"""


def snakelab(folder, *arguments):
    return subprocess.check_output(["snakelab", *arguments], cwd=folder, text=True)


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


@pytest.fixture(params=[[], ["--start-length", "4"]])
def two_games(visit, tmp_path, request):
    """The page of two games that end differently, and their records."""
    players = ["-s", "prison", "-s", "bfs", "--seed", "3", "--html", "game.html"]
    flags = [*request.param, "--format", "jsonl", "--replays"]
    lines = snakelab(tmp_path, "play", *players, *flags)
    return visit(tmp_path / "game.html"), list(map(json.loads, lines.splitlines()))


def wait_for_viewer(page):
    expect(page.locator(".viewer:not([aria-busy=false])")).to_have_count(0)


def control(page, name):
    return page.locator(f".viewer [name={name}]")


def frame(page):
    return int(control(page, "seek").input_value())


def pictures(page):
    return page.locator("canvas").evaluate_all("all => all.map(it => it.toDataURL())")


def replay(record):
    """The body and the food at a game's end, from its record alone."""
    cells = "".join(record["board"])
    body, later = [cells.index("@")], list(record["foods"])
    food = {cell for cell, symbol in enumerate(cells) if symbol == "*"}
    steps = {"r": 1, "d": record["width"], "l": -1, "u": -record["width"]}
    arrows = dict(zip(">v<^", steps.values()))
    behind = {cell + arrows[it]: cell for cell, it in enumerate(cells) if it in arrows}
    while body[0] in behind:
        body.insert(0, behind[body[0]])
    for move in record["path"]:
        body.append(body[-1] + steps[move])
        if body[-1] in food:
            food.remove(body[-1])
            food.update(y * record["width"] + x for x, y in later[:1])
            later = later[1:]
        else:
            body.pop(0)
    return body, food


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
        expect(page.locator(".screens p").last).to_contain_text("score")


def test_the_last_frame_is_that_of_the_record(two_games):
    page, records = two_games
    control(page, "end").click()
    assert frame(page) == max(record["moves"] for record in records)
    for index, record in enumerate(records):
        body, food = replay(record)
        text = page.locator(".screens p").nth(index).inner_text()
        assert f"Length {len(body)}, eaten {record['eaten']}," in text
        centres = (
            page.locator("canvas")
            .nth(index)
            .evaluate(
                """(canvas, [width, height]) => [...Array(width * height).keys()].map((cell) => {
                const at = (place) => AXIS_PIXELS + (place + 0.5) * (canvas.width - AXIS_PIXELS) / width;
                const context = canvas.getContext("2d");
                window.pixels ??= new Map();
                if (!pixels.has(canvas)) pixels.set(canvas, context.getImageData(0, 0, canvas.width, canvas.height).data);
                const start = 4 * (Math.floor(at(Math.floor(cell / width))) * canvas.width + Math.floor(at(cell % width)));
                return pixels.get(canvas).slice(start, start + 3).join();
            })""",
                [record["width"], record["height"]],
            )
        )

        def same_colour(cell, centres=centres):
            return {other for other, it in enumerate(centres) if it == centres[cell]}

        # The cross of a fatal move covers the head's neighbour in part.
        assert len(same_colour(body[len(body) // 2]) ^ set(body[:-1])) <= bool(
            record["fatal"]
        )
        assert (
            food <= same_colour(min(food))
            and len(same_colour(min(food))) <= len(food) + 1
        )


def test_seeking_back_and_forth_gives_the_same_picture(two_games):
    page, _ = two_games
    for switch in ["reachable", "prisons", "deadEnds"]:
        control(page, switch).check()
    seen = {}
    for move in [50, 10, 50, 900, 10, 0, 900, 50, 0]:
        control(page, "seek").fill(str(move))
        assert pictures(page) == seen.setdefault(move, pictures(page))
    assert len({picture for picture, _ in seen.values()}) == len(seen)


def test_the_controls_work(two_games):
    page, (one, other) = two_games
    for key, expected in [("ArrowLeft", 0), ("Shift+ArrowRight", 10), ("ArrowLeft", 9)]:
        page.keyboard.press(key)
        assert frame(page) == expected
    control(page, "difference").click()
    assert frame(page) == len(os.path.commonprefix([one["path"], other["path"]])) + 1
    control(page, "start").click()
    control(page, "play").click()
    expect(control(page, "seek")).not_to_have_value("0")
    control(page, "play").click()
    paused = frame(page)
    page.wait_for_timeout(200)
    assert frame(page) == paused < one["moves"]
    control(page, "speed").select_option("20000")
    control(page, "play").click()
    expect(control(page, "seek")).to_have_value(str(one["moves"]), timeout=30000)
    expect(control(page, "play")).to_have_text("Play")


def test_each_switch_shows_what_the_searches_find(visit, tmp_path):
    (tmp_path / "board.txt").write_text("..#.*#.\n@....#.\n..#.##.\n..#*###\n")
    flags = ["-s", "area", "--boards", "board.txt", "--html", "game.html"]
    snakelab(tmp_path, "play", *flags)
    page = visit(tmp_path / "game.html")
    layers = page.evaluate("[...viewers[0].screens[0].game.overlays.layersAt(0)]")
    # 1 is reachable, 2 in a prison and 4 a door.
    rows = [layers[start : start + 7] for start in range(0, 28, 7)]
    assert rows == [
        [1, 1, 0, 3, 3, 0, 0],
        [0, 5, 3, 3, 3, 0, 0],
        [1, 1, 0, 3, 0, 0, 0],
        [1, 1, 0, 3, 0, 0, 0],
    ]
    seen = [pictures(page)]
    for switch in ["reachable", "prisons", "deadEnds"]:
        control(page, switch).check()
        assert pictures(page) not in seen
        seen.append(pictures(page))


def test_a_long_classic_game_can_be_scrubbed(visit, tmp_path):
    flags = ["--rules", "classic", "--width", "22", "--height", "22", "-s", "zigzag"]
    snakelab(tmp_path, "play", *flags, "--html", "game.html")
    page = visit(tmp_path / "game.html")
    start = pictures(page)
    control(page, "end").click()
    assert frame(page) > 50_000
    expect(page.locator(".screens p")).to_contain_text("Length 484, eaten 483")
    for move in [31_000, 7, 49_999, 0]:
        control(page, "seek").fill(str(move))
    assert pictures(page) == start


def test_notes_are_shown_at_their_moves_and_stay_text(visit, tmp_path):
    hostile = "</script><img src=x onerror=alert(1)>"
    (tmp_path / "board.txt").write_text("@.*.*\n.....\n")
    for name, marks in [("plain", ""), ("cell", "(4,1)"), ("path", ">drr")]:
        said = f"# {hostile}\x1b[2J\n# {marks}\nrr\n# two\nd\nd\n"
        (tmp_path / name).write_text(said)
        flags = ["--bot", f"b=cat {name}", "--boards", "board.txt"]
        snakelab(tmp_path, "play", *flags, "--html", f"{name}.html")
    page = visit(tmp_path / "plain.html")
    notes = page.locator(".screens pre")
    assert notes.text_content() == f"{hostile}\\u{{1b}}[2J\n"
    control(page, "note").click()
    assert (frame(page), notes.text_content()) == (2, "two")
    page.keyboard.press("ArrowRight")
    assert notes.text_content() == "From move 2:\ntwo"

    snakelab(tmp_path, "play", *flags, "--html", "late.html", "--at", "-1")
    late = page.context.browser.new_page()
    late.goto((tmp_path / "late.html").as_uri())
    expect(control(late, "seek")).to_have_value("2")
    late.close()

    at_start, later = set(), set()
    for name in ["plain", "cell", "path"]:
        other = page.context.browser.new_page()
        other.goto((tmp_path / f"{name}.html").as_uri())
        wait_for_viewer(other)
        at_start.update(pictures(other))
        control(other, "seek").fill("1")
        later.update(pictures(other))
        other.close()
    assert (len(at_start), len(later)) == (3, 1)


def test_every_game_of_the_default_run_opens_from_its_report(visit, tmp_path):
    lines = snakelab(tmp_path, "run", "--format", "jsonl", "--replays").splitlines()
    report = tmp_path / "snakelab-results/reports/1/report.html"
    assert report.stat().st_size < 8_000_000
    shown = visit(report).evaluate(
        """() => {
        const { rounds, players } = viewers[0].data;
        return JSON.stringify(rounds.flatMap((round) => round.games.map((data, player) => {
            const game = new Game(round, data);
            return [players[player].name, round.seed, [...game.bodyAt(game.moves)], game.foodAt(game.moves)];
        })));
    }"""
    )
    ends = {
        (name, int(seed)): (body, set(food))
        for name, seed, body, food in json.loads(shown)
    }
    records = list(map(json.loads, lines))
    assert len(ends) == len(records) == 5000
    for record in records:
        assert ends[record["strategy"], record["seed"]] == replay(record)


@pytest.fixture
def report(visit, tmp_path):
    """The report of three players, and their records."""
    players = ["-s", "area", "-s", "bfs", "-s", "prison"]
    flags = ["--games", "30", "--width", "10-20", "--height", "12", "--format", "jsonl"]
    lines = snakelab(tmp_path, "run", *players, *flags).splitlines()
    scores = {(it["strategy"], it["seed"]): it for it in map(json.loads, lines)}
    return visit(tmp_path / "snakelab-results/reports/1/report.html"), scores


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


def test_a_dot_opens_its_game(report):
    page, records = report
    seed = max(range(30), key=lambda seed: records["prison", seed]["score"])
    dots = page.locator("[data-chart=seeds] circle").all()
    min(dots, key=lambda dot: dot.bounding_box()["y"]).click(force=True)
    assert open_game(page) == (seed, ["prison", "area"])


def test_a_game_that_the_page_lacks_gets_a_command_that_works(report, tmp_path):
    page, _ = report
    page.evaluate("delete viewers[0].data.rounds[7].games[0].path")
    control(page, "seed").fill("7")
    page.keyboard.press("Enter")
    command = control(page, "missing").locator("code")
    expect(command).to_contain_text("--seed 7")
    subprocess.run(command.inner_text(), shell=True, cwd=tmp_path, check=True)
    assert "1/prison and 1/area" in (tmp_path / "game.html").read_text()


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


def test_a_phone_has_step_buttons_and_whole_boards(two_games):
    page, _ = two_games
    page.set_viewport_size({"width": 360, "height": 800})
    for name, expected in [("forward", 1), ("forward", 2), ("back", 1)]:
        control(page, name).click()
        assert frame(page) == expected
    control(page, "move").fill("25")
    page.keyboard.press("Enter")
    assert frame(page) == 25
    assert all(it.bounding_box()["width"] > 300 for it in page.locator("canvas").all())


SHOUTER = """
import json, os
from http.server import BaseHTTPRequestHandler, HTTPServer

class Snake(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(200)
        self.end_headers()
        text = "</script><img src=x onerror=alert(1)>"
        self.wfile.write(json.dumps({"move": "up", "shout": text, "color": text}).encode())

    do_POST = do_GET

HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Snake).serve_forever()
"""


@pytest.mark.parametrize("game", ["royale", "wrapped"])
def test_a_report_of_versus_plays_lost_games_and_keeps_text_text(game, visit, tmp_path):
    (tmp_path / "snake.py").write_text(SHOUTER)
    players = ["--bot", f"<b>{LONG}=python3 snake.py", "flood", "minimax:nodes=50"]
    flags = ["--game", game, "--snakes", "3", "--games", "2", "--timeout", "60s"]
    lines = snakelab(tmp_path, "versus", *players, *flags, "--format", "jsonl")
    record = json.loads(lines.splitlines()[0])
    page = visit(tmp_path / "snakelab-results/reports/1/report.html")
    for width in [1280, 360]:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate(FIND_LABEL_OVERLAPS) == []
    snakes, start = control(page, "snakes"), pictures(page)
    expect(snakes.locator("h3").first).to_have_text(f"0 · <b>{LONG}")
    expect(snakes.locator("q")).to_have_text("</script><img src=x onerror=alert(1)>")
    control(page, "forward").click()
    page.keyboard.press("ArrowRight")
    assert frame(page) == 2
    assert pictures(page) != start
    command = control(page, "command").text_content().split()
    you = json.loads(snakelab(tmp_path, *command[1:]))["you"]
    expect(snakes.locator("p").first).to_contain_text(f"health {you['health']}.")
    control(page, "end").click()
    assert frame(page) == record["turns"]
    for seat, text in zip(record["seats"], snakes.locator("p").all_text_contents()):
        assert f"Length {seat['length']}," in text
        assert (f"on turn {seat['turns']}." in text) == bool(seat["cause"])

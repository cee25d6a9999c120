"""The viewer, on the pages that `play` writes."""

import html
import json
import os

import pytest
from pages import control, frame, pictures, replay, snakelab, wait_for_viewer
from playwright.sync_api import expect


@pytest.fixture(params=[[], ["--start-length", "4"]])
def two_games(visit, tmp_path, request):
    """The page of two games that end differently, and their records."""
    players = ["-s", "prison", "-s", "bfs", "--seed", "3", "--html", "game.html"]
    flags = [*request.param, "--format", "jsonl", "--replays"]
    lines = snakelab(tmp_path, "play", *players, *flags)
    return visit(tmp_path / "game.html"), list(map(json.loads, lines.splitlines()))


def test_the_last_frame_is_that_of_the_record(two_games):
    page, records = two_games
    control(page, "end").click()
    assert frame(page) == max(record["moves"] for record in records)
    for index, record in enumerate(records):
        body, food = replay(record)
        text = page.locator(".state").nth(index).inner_text()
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
    cells = page.evaluate(
        "(({ game }) => [game.reachableAt(0), ...Object.values(game.prisonsAt(0))])(viewers[0].screens[0])"
    )
    layers = [
        sum(1 << layer for layer in range(3) if cell in cells[layer])
        for cell in range(28)
    ]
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
    expect(page.locator(".state")).to_contain_text("Length 484, eaten 483")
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


def test_a_phone_has_step_buttons_and_whole_boards(two_games):
    page, _ = two_games
    page.set_viewport_size({"width": 360, "height": 800})
    for name, expected in [("forward", 1), ("forward", 2), ("back", 1)]:
        control(page, name).click()
        assert frame(page) == expected
    control(page, "move").fill("25")
    page.keyboard.press("Enter")
    assert frame(page) == 25
    boxes = [canvas.bounding_box() for canvas in page.locator("canvas").all()]
    assert all(box["width"] > 300 or box["height"] > 500 for box in boxes)


@pytest.mark.parametrize("size", [(1280, 720), (375, 667)])
@pytest.mark.parametrize("players", [[], ["-s", "bfs"]])
def test_a_link_lands_on_the_board_with_its_notes_in_sight(
    size, players, browser, tmp_path
):
    bot = ["--bot", "b=echo '# a note'; yes r", "--width", "20", "--height", "20"]
    snakelab(tmp_path, "run", *bot, *players, "--games", "1")
    page = browser.new_page(viewport=dict(zip(["width", "height"], size)))
    link = "#viewer=1&seed=0&player=b" + "&player=bfs" * bool(players) + "&move=1"
    page.goto((tmp_path / "snakelab-results/reports/1/report.html").as_uri() + link)
    for selector in ["[name=play]", "canvas", ".screen pre"]:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.95)
    page.close()


def test_the_viewer_works_in_a_notebook_s_frame(visit, tmp_path):
    snakelab(tmp_path, "play", "--html", "game.html")
    inner = html.escape((tmp_path / "game.html").read_text())
    (tmp_path / "cell.html").write_text(
        f'<iframe sandbox="allow-scripts" srcdoc="{inner}"></iframe>'
    )
    page = visit(tmp_path / "cell.html")
    page.frame_locator("iframe").locator("[name=forward]").click()
    page.wait_for_timeout(400)
    expect(page.frame_locator("iframe").locator("[name=move]")).to_have_value("1")

"""The report of `versus`."""

import json
from pathlib import Path

import pytest
from pages import (
    FIND_LABEL_OVERLAPS,
    LONG,
    control,
    frame,
    pictures,
    snakelab,
    wait_for_viewer,
)
from playwright.sync_api import expect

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

# Whether the middle of a cell of an 11×11 board has the colour of a cross.
HAS_CROSS = """(canvas, { x, y }) => {
  const scale = Math.floor(BOARD_PIXELS / 11);
  const middle = [x, 10 - y].map((place) => AXIS_PIXELS + (place + 0.5) * scale);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const pixel = copy.getImageData(...middle, 1, 1).data;
  const hex = [...pixel.slice(0, 3)].map((it) => it.toString(16).padStart(2, "0"));
  return getComputedStyle(canvas).getPropertyValue("--food") === "#" + hex.join("");
}"""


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
    snakes, start = page.locator(".snake"), pictures(page)
    expect(snakes.locator("h4").first).to_have_text(f"0 · <b>{LONG}")
    expect(snakes.locator("q")).to_have_text("</script><img src=x onerror=alert(1)>")
    control(page, "forward").click()
    page.keyboard.press("ArrowRight")
    assert frame(page) == 2
    assert pictures(page) != start
    control(page, "back").click()
    command = page.locator(".request code").text_content().split()
    you = json.loads(snakelab(tmp_path, *command[1:]))["you"]
    expect(snakes.locator(".state").first).to_contain_text(f"health {you['health']}.")
    control(page, "end").click()
    assert frame(page) == record["turns"]
    for seat, text in zip(
        record["seats"], snakes.locator(".state").all_text_contents()
    ):
        assert f"Length {seat['length']}," in text
        assert (f"on turn {seat['turns']}." in text) == bool(seat["cause"])


def test_the_cross_and_the_request_are_those_of_the_snake_that_lost(visit, tmp_path):
    players = ["flood", "minimax:nodes=20"]
    lines = snakelab(tmp_path, "versus", *players, "--games", "9", "--format", "jsonl")
    records = map(json.loads, lines.splitlines())
    index, record, seat = next(
        (index, record, seat)
        for index, record in enumerate(records)
        for seat in (0, 1)
        if record["winner"] and record["seats"][seat]["cause"] == "head-collision"
    )
    game = ["--seed", str(record["seed"]), "--rotation", str(index % 2)]
    snakelab(tmp_path, "replay", *game, "--html", "game.html")
    page = visit(tmp_path / "game.html")
    control(page, "end").click()
    control(page, "you").select_option(index=seat)
    command = page.locator(".request code").text_content().split()
    request = json.loads(snakelab(tmp_path, *command[1:]))
    assert request["turn"] == record["turns"] - 1
    assert request["you"]["name"] == record["seats"][seat]["name"]

    winner = ["--you", str(1 - seat), "--turn", str(record["turns"])]
    won = json.loads(snakelab(tmp_path, "replay", *game, *winner))
    heads = [it["you"]["head"] for it in (request, won)]
    board = page.locator("canvas")
    assert [board.evaluate(HAS_CROSS, head) for head in heads] == [True, False]


def test_a_match_has_its_losing_turn_a_link_and_a_way_back(visit, view, tmp_path):
    snakelab(
        tmp_path, "versus", "flood", "minimax:nodes=50", "--snakes", "4", "--games", "5"
    )
    lines = snakelab(
        tmp_path, "explain", "--seed", "3", "--format", "jsonl"
    ).splitlines()
    losses = [it for it in map(json.loads, lines) if it["losing_turn"]]
    loss = next(it for it in losses if it["rotation"] == 1)
    page = visit(view(tmp_path, "1") + "#seed=3&rotation=1&turn=7")
    assert frame(page) == 7
    borders = "all => all.map(it => it.style.borderColor)"
    assert len(set(page.locator(".snake h4").evaluate_all(borders))) == 4
    page.locator(".snake").nth(loss["seat"]).get_by_role("button").click()
    assert frame(page) == loss["losing_turn"]
    expect(page.locator(".snake").nth(loss["seat"])).to_contain_text(loss["kind"])
    assert page.evaluate(
        f"viewers[0].screens[0].game.snakes[{loss['seat']}].why.safe"
    ) == "".join(it[0] for it in loss["safe"])

    control(page, "right").select_option(index=0)
    expect(page.locator("canvas")).to_have_count(2)
    control(page, "showing").select_option(index=0)
    expect(control(page, "showing").locator("option").first).to_contain_text(
        ") on turn"
    )
    wait_for_viewer(page)
    page.go_back()
    expect(page.locator("canvas")).to_have_count(2)
    page.go_back()
    expect(control(page, "move")).to_have_value(str(loss["losing_turn"]))
    expect(page.locator(".screen h3")).to_contain_text("Rotation 1")
    assert control(page, "seed").input_value() == "3"
    control(page, "start").click()
    plain = pictures(page)
    control(page, "reachable").check()
    assert pictures(page) != plain


def test_a_log_opens_with_the_colours_of_its_snakes(visit, view, tmp_path):
    log = Path(__file__).parents[3] / "tests/data/format-3/log.jsonl"
    page = visit(view(tmp_path, str(log)))
    expect(page.locator(".snake h4").first).to_have_css(
        "border-left-color", "rgb(51, 102, 153)"
    )
    expect(page.get_by_role("button", name="Losing turn").first).to_be_visible()
    command = page.locator(".request code").text_content().split()
    assert json.loads(snakelab(tmp_path, *command[1:]))["turn"] == 0

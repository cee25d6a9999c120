"""What the tests of pages share. `cargo xtask browser` runs them, with snakelab on the path."""

import json
import random
import subprocess

from playwright.sync_api import expect

LONG = "蛇のボット-" + "змея" * 12
# Finds chart labels that leave their chart or run into each other.
FIND_LABEL_OVERLAPS = """() => [...document.querySelectorAll("figure svg")].flatMap((svg) => {
    svg.closest("details")?.setAttribute("open", "");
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
LOADED = """new Promise(function check(done) {
    document.querySelector(".viewer[aria-busy=false]") ? done() : setTimeout(check, 5, done);
})"""


def snakelab(folder, *arguments):
    return subprocess.check_output(["snakelab", *arguments], cwd=folder, text=True)


def wait_for_viewer(page):
    expect(page.locator(".viewer:not([aria-busy=false])")).to_have_count(0)


def control(page, name):
    return page.locator(f".viewer [name={name}]")


def frame(page):
    return int(control(page, "seek").input_value())


def pictures(page):
    return page.locator("canvas").evaluate_all("all => all.map(it => it.toDataURL())")


def replay(record, moves=None):
    """The body and the food after some moves or at the end, from a game's record alone."""
    cells = "".join(record["board"])
    body, later = [cells.index("@")], list(record["foods"])
    food = {cell for cell, symbol in enumerate(cells) if symbol == "*"}
    steps = {"r": 1, "d": record["width"], "l": -1, "u": -record["width"]}
    arrows = dict(zip(">v<^", steps.values()))
    behind = {cell + arrows[it]: cell for cell, it in enumerate(cells) if it in arrows}
    while body[0] in behind:
        body.insert(0, behind[body[0]])
    for move in record["path"][:moves]:
        body.append(body[-1] + steps[move])
        if body[-1] in food:
            food.remove(body[-1])
            food.update(y * record["width"] + x for x, y in later[:1])
            later = later[1:]
        else:
            body.pop(0)
    return body, food


def plain_overlays(record, moves):
    """The reachable cells, the prisons and their outermost doors, by trying every cell as a door."""
    body, _ = replay(record, moves)
    width, head, tail = record["width"], body[-1], body[0]
    cells = "".join(record["board"])
    vacant = {cell for cell, it in enumerate(cells) if it != "#"} - set(body)

    def flood(sources, passable):
        found = list(sources)
        passable = passable - set(found)
        for cell in found:
            beside = {
                cell + step for step in (-1, 1) if 0 <= cell % width + step < width
            }
            new = (beside | {cell - width, cell + width}) & passable
            passable -= new
            found.extend(new)
        return set(found) - {head}

    area = flood([head], vacant | {tail})
    cut_off = {
        door: area
        - {door}
        - flood({head, tail} & (area | {head}) - {door}, area - {door})
        for door in area
    }
    prisons = set().union(*cut_off.values())
    doors = {door for door in area - prisons if cut_off[door]}
    return [
        flood([head], vacant | ({tail} if len(body) > 2 else set())),
        prisons,
        doors,
    ]


def check_random_games(folder, keyboard, evaluate, count, salt):
    """Opens games of the large run by keyboard, and holds each against its record.

    `keyboard(selector, *keys)` focuses a control and types. `evaluate` awaits an expression.
    """
    draw = random.Random(salt)
    for name in ["reachable", "prisons"]:
        if not evaluate(f"viewers[0].ui.{name}.checked"):
            keyboard(f"[name={name}]", " ")
    for _ in range(count):
        seed, player = draw.randrange(50_000), draw.choice(["area", "bfs"])
        game = [f"1/{player}", "--seed", str(seed), "--format", "jsonl"]
        record = json.loads(snakelab(folder, "play", *game, "--replays"))
        explained = json.loads(snakelab(folder, "explain", *game))
        evaluate("viewers[0].ui.seed.select()")
        keyboard("[name=seed]", *str(seed), "Enter")
        evaluate(LOADED)
        screen = f"viewers[0].screens.find((it) => it.side.id === '{player}')"
        place = evaluate(f"viewers[0].screens.indexOf({screen})") + 1

        moves = record["moves"] // 2
        if explained["losing_move"]:
            keyboard(f".screen:nth-child({place}) .why button", "Enter")
            moves = explained["losing_move"] - 1
            assert evaluate("viewers[0].frame") == moves
        overlays = evaluate(
            f"(({{ game }}) => [game.reachableAt({moves}), ...Object.values(game.prisonsAt({moves}))])({screen})"
        )
        assert list(map(set, overlays)) == plain_overlays(record, moves)
        assert (
            f"nearest {explained['pace']['nearest']:,}"
            in evaluate(f"{screen}.root.textContent")
            or not record["eaten"]
        )

        keyboard("[name=end]", "Enter")
        body, food = replay(record)
        state = evaluate(f"{screen}.state.textContent")
        assert f"Length {len(body)}, eaten {record['eaten']}," in state
        assert (
            f"{record['moves']:,} move" in state
            and f"score {record['score']}." in state
        )
        end = record["moves"]
        shown = evaluate(
            f"[[...{screen}.game.bodyAt({end})], {screen}.game.foodAt({end})]"
        )
        assert (shown[0], set(shown[1])) == (body, food)
    assert evaluate("document.documentElement.scrollWidth <= innerWidth")

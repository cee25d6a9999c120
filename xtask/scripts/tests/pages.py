"""What the tests of pages share. `cargo xtask browser` runs them, with snakelab on the path."""

import subprocess

from playwright.sync_api import expect

LONG = "蛇のボット-" + "змея" * 12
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

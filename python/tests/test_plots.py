import csv
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import snakelab


def test_a_plot_is_the_commands():
    result = snakelab.run(["bfs", "area"], games=20)
    keywords = {"size": (800, 450), "dark": True, "names": {"bfs": "幅優先"}}
    figure = result.plot("endings", "own.svg", title="Endings", **keywords)
    flags = "--size 800x450 --dark --name bfs=幅優先 --title Endings --output it.svg"
    line = [sys.executable, "-m", "snakelab", "plot", "endings", *flags.split()]
    subprocess.run(line, check=True)
    assert Path("it.svg").read_bytes() == Path("own.svg").read_bytes()
    assert figure._repr_svg_().encode() == Path("it.svg").read_bytes()
    copy = pickle.loads(pickle.dumps(result))
    assert copy.plot("endings", title="Endings", **keywords).svg == figure.svg


def test_a_run_that_was_not_saved_has_the_charts_of_its_summary():
    result = snakelab.run(["bfs", "area"], games=20, save=False)
    result.plot(names={"area": "Area"}).save("means.csv")
    rows = csv.DictReader(Path("means.csv").read_text().splitlines())
    means = {it["name"]: it["mean"] for it in result.summary["strategies"]}
    assert {row["name"]: float(row["value"]) for row in rows} == {
        "Area": means["area"],
        "bfs": means["bfs"],
    }
    with pytest.raises(ValueError, match="no chart `endings`; choose from ranking"):
        result.plot("endings")
    with pytest.raises(ValueError, match="size: a size is"):
        result.plot(size="large")
    with pytest.raises(ValueError, match="only from its lab"):
        pickle.loads(pickle.dumps(result)).plot()

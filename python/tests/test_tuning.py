import pickle

import pytest
import snakelab

BOARDS = {"width": 8, "height": 8, "walls": 0}


def greedy(position, room=0.0, order=max, crash=False):
    """It avoids pockets of less than `room` times its length, and goes for food with `min`."""
    if crash:
        raise RuntimeError("as asked")

    def distance(move):
        x, y = position.after(move).head
        return min(abs(x - a) + abs(y - b) for a, b in position.food)

    def is_roomy(move):
        return (position.after(move).distances() >= 0).sum() >= room * len(
            position.body
        )

    moves = position.legal_moves or ["u"]
    return order(
        [*filter(is_roomy, position.legal_moves)] or moves,
        key=lambda it: distance(it) if position.legal_moves else 0,
    )


PARAMS = {"room": (0, 2.0), "order": [min, max], "crash": [False, True]}


def test_a_function_gets_its_objects_and_starts_from_its_defaults():
    found = snakelab.tune(greedy, PARAMS, budget=150, confirm=40, **BOARDS)
    assert found.findings["start"] == {"room": 0.0, "order": "max", "crash": "False"}
    assert found.best["order"] is min and found.best["crash"] is False
    assert isinstance(found.best["room"], float)
    assert found.is_better and found.outcome == found.findings["confirmation"]
    assert found.effects["crash"]["importance"] > 0 and found.player is None
    assert "The search found a better setting" in repr(found)
    assert "Which parameters matter" in found._repr_html_()
    assert "The effect of room" in found.plot("effect-room").svg
    assert pickle.loads(pickle.dumps(found)).best == found.best


def test_a_strategy_is_tuned_as_by_the_command(command):
    flags = ["--param=away=0..500", "--param=doors=off,on", "--format=json"]
    [printed] = command("tune", "prison", *flags, budget=60, confirm=20, **BOARDS)
    params = {"away": range(501), "doors": [False, True]}
    found = snakelab.tune("prison", params, budget=60, confirm=20, save=False, **BOARDS)
    assert found.findings == printed
    assert found.player == printed["player"]


def test_an_interrupted_search_is_resumed_with_the_same_arguments():
    games, limit = 0, 45

    def player(position, **setting):
        nonlocal games
        games += position.moves == 0
        if games == limit:
            raise KeyboardInterrupt
        return greedy(position, **setting)

    def tune(**options):
        return snakelab.tune(
            player, PARAMS, confirm=10, **{"budget": 100} | BOARDS | options
        )

    with pytest.raises(KeyboardInterrupt):
        tune()
    with pytest.raises(ValueError, match="the same arguments"):
        tune(budget=200, resume=1)
    games, limit = 0, None
    resumed = tune(resume="latest")
    after, games = games, 0
    assert resumed.findings == tune(save=False).findings == tune(resume=1).findings
    assert 0 < after <= games - 30


@pytest.mark.parametrize(
    ("params", "options", "error", "message"),
    [
        ({"rom": (0, 1)}, {}, TypeError, "unexpected keyword argument 'rom'"),
        ({"room": (2, 1)}, {}, ValueError, "runs backwards"),
        ({"room": (0, float("inf"))}, {}, ValueError, "room"),
        ({"room": 3}, {}, TypeError, r"\(low, high\)"),
        ({"room": []}, {}, ValueError, "from 1 to 100 values"),
        ({}, {}, ValueError, "nothing to tune"),
        ({"room": (0, 2)}, {"budget": 5}, ValueError, "too small"),
        ({"room": (0, 2)}, {"games": 5}, TypeError, "budget"),
        ({"room": (0, 2)}, {"start": {"order": min}}, ValueError, "not tuned"),
        (
            {"room": (0, 2), "crash": [True]},
            {"start": {"crash": True}},
            ValueError,
            "as asked",
        ),
    ],
)
def test_what_is_wrong_is_refused(params, options, error, message):
    with pytest.raises(error, match=message):
        snakelab.tune(greedy, params, **BOARDS | options)

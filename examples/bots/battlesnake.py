"""A Battlesnake that takes the open step nearest to a food. It needs no package.

snakelab versus --bot 'python3 examples/bots/battlesnake.py' -s flood
"""

import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Cell = tuple[int, int]
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}


def step(cell: Cell, move: str) -> Cell:
    (x, y), (dx, dy) = cell, STEPS[move]
    return x + dx, y + dy


def cells(points: list[dict[str, int]]) -> list[Cell]:
    return [(point["x"], point["y"]) for point in points]


class Game:
    """What a request tells: the food, the bodies from head to tail, and the cells that can be entered."""

    def __init__(self, request: dict[str, Any]) -> None:
        board, you = request["board"], request["you"]
        self.food = cells(board["food"])
        self.body = cells(you["body"])
        self.head = self.body[0]
        self.rivals = [
            cells(it["body"]) for it in board["snakes"] if it["id"] != you["id"]
        ]
        self.vacant = {
            (x, y) for x in range(board["width"]) for y in range(board["height"])
        }
        # A tail moves away before a head arrives.
        for body in [self.body, *self.rivals]:
            self.vacant.difference_update(body[:-1])

    def to_food(self, cell: Cell) -> int:
        distances = (abs(cell[0] - x) + abs(cell[1] - y) for x, y in self.food)
        return min(distances, default=0)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self.answer({"apiversion": "1"})

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer({"move": choose(Game(request))} if self.path == "/move" else {})

    def answer(self, value: dict[str, str]) -> None:
        body = json.dumps(value).encode()
        self.send_response_only(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def choose(game: Game) -> str:
    def cost(move: str) -> tuple[bool, int]:
        cell = step(game.head, move)
        return cell not in game.vacant, game.to_food(cell)

    return min(STEPS, key=cost)


def main() -> None:
    address = "127.0.0.1", int(os.environ.get("PORT", "8000"))
    ThreadingHTTPServer(address, Handler).serve_forever()


if __name__ == "__main__":
    main()

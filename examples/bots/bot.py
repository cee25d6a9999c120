"""A snakelab bot that takes the legal step nearest to a food.

snakelab run --bot 'python3 examples/bots/bot.py' --reuse
"""

import sys
from collections import deque

Cell = tuple[int, int]
STEPS = {"r": (1, 0), "d": (0, 1), "l": (-1, 0), "u": (0, -1)}
ARROWS = dict(zip(">v<^", STEPS))


def step(cell: Cell, move: str) -> Cell:
    (x, y), (dx, dy) = cell, STEPS[move]
    return x + dx, y + dy


class Game:
    """What the bot knows: the cells that it may enter, the food, and its body from tail to head."""

    def __init__(self, first_line: str) -> None:
        self.rules, _width, height, _limit, _refill, *_options = first_line.split()
        rows = [input() for _ in range(int(height))]
        marks = {(x, y): it for y, row in enumerate(rows) for x, it in enumerate(row)}
        self.vacant = {cell for cell, mark in marks.items() if mark in ".*"}
        self.food = {cell for cell, mark in marks.items() if mark == "*"}
        self.body = deque(cell for cell, mark in marks.items() if mark == "@")
        behind = {
            step(cell, ARROWS[it]): cell for cell, it in marks.items() if it in ARROWS
        }
        while self.body[0] in behind:
            self.body.appendleft(behind[self.body[0]])

    @property
    def head(self) -> Cell:
        return self.body[-1]

    def play(self, move: str, reply: str) -> None:
        """Makes a move, and adds the food of snakelab's reply to it."""
        self.body.append(step(self.head, move))
        if self.head in self.food:
            self.food.remove(self.head)
        elif self.rules != "trail":
            self.vacant.add(self.body.popleft())
        self.vacant.remove(self.head)  # Last, since it may be where the tail was.
        _count, *places = map(int, reply.split())
        self.food.update(zip(places[::2], places[1::2]))


def choose(game: Game) -> str:
    def cost(move: str) -> tuple[bool, int]:
        x, y = step(game.head, move)
        distances = (abs(x - food_x) + abs(y - food_y) for food_x, food_y in game.food)
        return (x, y) not in game.vacant, min(distances, default=0)

    return min(STEPS, key=cost)


def main() -> None:
    # With --reuse, another game follows the line `end END SCORE`.
    while first_line := sys.stdin.readline():
        game = Game(first_line)
        while True:
            move = choose(game)
            print(move, flush=True)
            reply = sys.stdin.readline()
            if not reply or reply.startswith("end"):
                break
            game.play(move, reply)


if __name__ == "__main__":
    main()

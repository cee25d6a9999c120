"""`check` with a Battlesnake in Python, which holds its output back unless it is told not to."""

import json
import subprocess
import sys
from pathlib import Path

SNAKE = """
import json, os
from http.server import BaseHTTPRequestHandler, HTTPServer

class Snake(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"move": "left"}')

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        print(self.path, "on turn", request["turn"])
        self.do_GET()

    def log_message(self, *_):
        pass

HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Snake).serve_forever()
"""


def test_what_a_snake_prints_is_shown_with_its_own_request():
    you = {"id": "a", "body": [{"x": x, "y": 0} for x in range(3)]}
    board = {"width": 5, "height": 5, "snakes": [you]}
    request = {"game": {"timeout": 60_000}, "board": board, "you": you}
    Path("suite.json").write_text(json.dumps([request | {"turn": it} for it in (4, 9)]))
    Path("snake.py").write_text(SNAKE)
    check = ["check", "suite.json", f"--bot={sys.executable} snake.py", "--format=json"]
    done = subprocess.run(
        [sys.executable, "-m", "snakelab", *check], capture_output=True, check=False
    )
    assert done.returncode == 3
    assert [it["remarks"] for it in json.loads(done.stdout)] == [
        [f"It printed:\n  | /move on turn {turn}"] for turn in (4, 9)
    ]

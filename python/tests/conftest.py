import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the command, and gives the JSON of each line that it prints."""

    def run(*arguments, **settings):
        flags = [
            f"--{name.replace('_', '-')}={value}" for name, value in settings.items()
        ]
        flags = [flag.removesuffix("=True") for flag in flags]
        line = [sys.executable, "-m", "snakelab", *arguments, *flags]
        output = subprocess.run(
            line, check=True, stdout=subprocess.PIPE, text=True
        ).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run

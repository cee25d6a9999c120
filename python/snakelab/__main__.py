"""`python -m snakelab` is the `snakelab` command."""

import sys

from _snakelab.native import main

sys.argv[0] = "snakelab"
sys.exit(main())

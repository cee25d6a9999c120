// The replay viewer of games with several snakes, for the data that `src/replay/versus.rs` writes.

class VersusViewer extends Playback {
  constructor(root) {
    super(root);
    const { showing } = this.ui;
    showing.append(...this.data.games.map((game) => new Option(game.title)));
    showing.onchange = () => this.open(showing.selectedIndex);
    this.open(0);
    root.setAttribute("aria-busy", "false");
  }

  open(index) {
    this.game = this.data.games[index];
    this.setLast(this.game.turns);
    this.jump(0);
  }

  draw() {
    const { ui, game } = this;
    const turn = (ui.seek.value = ui.move.value = Math.floor(this.frame));
    this.drawBoard(turn);
    ui.snakes.replaceChildren(...game.snakes.map((snake, seat) => describeSnake(snake, seat, turn)));
    ui.command.textContent = `${game.command} --turn ${turn}`;
  }

  drawBoard(turn) {
    const { game, data: { side } } = this;
    const centre = ([x, y]) => [x + 0.5, side - y - 0.5];
    const { square, disc, paint, drawLine, drawCross, drawLabel } = painter(this.ui.board, side, side, centre, (row) => side - 1 - row);
    const present = (stays) => stays.filter(([, first, last]) => first <= turn && turn <= last).map(([cell]) => cell);
    paint("grid", [...Array(side * side).keys()].map((cell) => [cell % side, Math.floor(cell / side)]), square(1), 0.02);
    paint("hazard", present(game.hazards), square(1));
    paint("food", present(game.food), disc(0.24));

    const shown = game.snakes.filter((snake) => turn < snake.frames.length);
    const diesNow = (snake) => snake.death && turn === snake.frames.length - 1;
    // A snake that dies is drawn up to its neck, so that its head hides nothing.
    const bodyOf = ({ frames }) => frames.slice(turn + 1 - frames[turn][2], turn + 1);
    for (const snake of shown) {
      const body = bodyOf(snake).slice(0, diesNow(snake) ? -1 : undefined);
      body.forEach((cell, index) => {
        const next = body[index + 1] ?? cell;
        // Each link is two halves, so that one across a wrapped edge leaves the board on both sides.
        const step = stepBetween(cell, next);
        for (const [[x, y], sign] of [[cell, 0.5], [next, -0.5]]) {
          drawLine([centre([x, y]), centre([x + sign * step[0], y + sign * step[1]])], snake.colour, 0.6);
        }
      });
      paint("ink", body.slice(-1), disc(0.4));
      drawLabel(game.snakes.indexOf(snake), body.at(-1));
    }
    for (const { frames } of shown.filter(diesNow)) {
      drawCross(centre(frames[turn].slice(0, 2).map((place) => Math.max(-0.3, Math.min(place, side - 0.7)))));
    }
  }
}

// The step from a cell to its neighbour, which may lie across a wrapped edge.
const stepBetween = (from, to) => [0, 1].map((axis) => to[axis] - from[axis]).map((gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap));

function describeSnake(snake, seat, turn) {
  const last = snake.frames.length - 1;
  const [, , , length, health] = snake.frames[Math.min(turn, last)];
  const name = element("h3", `${seat} · ${snake.name}`);
  name.style.borderColor = snake.colour;
  const isDead = snake.death && turn >= last;
  const bar = element("meter", [], { max: 100, value: health, hidden: isDead });
  const sentences = [`Length ${length}, health ${health}.`];
  const onThisTurn = (events) => events.find(([when]) => when === turn)?.[1];
  const [miss, shout, time] = [onThisTurn(snake.misses), onThisTurn(snake.shouts), snake.milliseconds[turn]];
  if (isDead) sentences.push(snake.death);
  if (miss) sentences.push(`Misses this move: ${miss}.`);
  else if (time !== undefined) sentences.push(`Answers in ${formatNumber(time)} ms.`);
  return element("div", [name, bar, element("p", [sentences.join(" "), " ", ...(shout ? [element("q", shout)] : [])])]);
}

startViewers(VersusViewer);

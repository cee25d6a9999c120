// The replay viewer of games with several snakes, for the data that `src/replay/versus.rs` writes.

class VersusViewer extends Playback {
  constructor(root) {
    super(root);
    const { showing } = this.ui;
    showing.append(...this.data.games.map((game) => new Option(game.title)));
    showing.onchange = () => this.open(showing.selectedIndex);
    this.ui.you.onchange = () => this.draw();
    this.open(0);
    root.setAttribute("aria-busy", "false");
  }

  open(index) {
    this.game = this.data.games[index];
    this.ui.you.replaceChildren(...this.game.snakes.map((snake, seat) => new Option(`${seat} · ${snake.name}`)));
    this.ui.you.selectedIndex = this.game.you;
    this.setLast(this.game.turns);
    this.jump(this.data.opensAt);
  }

  draw() {
    const { ui, game } = this;
    const turn = (ui.seek.value = ui.move.value = Math.floor(this.frame));
    this.drawBoard(turn);
    ui.snakes.replaceChildren(...game.snakes.map((snake, seat) => describeSnake(snake, seat, turn)));
    // A snake's last frame is the result of its last move, and no request asks for another.
    const you = ui.you.selectedIndex;
    const asked = Math.min(turn, game.snakes[you].frames.length - 2);
    ui.asked.textContent = asked === turn ? "gets this request on this turn:" : `got its last request on turn ${formatNumber(asked)}:`;
    // Only a saved game has a command.
    ui.command.parentElement.hidden = !game.command;
    ui.command.textContent = `${game.command} --you ${you} --turn ${asked}`;
  }

  drawBoard(turn) {
    const { game, data: { width, height } } = this;
    const centre = ([x, y]) => [x + 0.5, height - y - 0.5];
    const { square, disc, paint, drawLine, drawCross, drawLabel } = painter(this.ui.board, width, height, centre, (row) => height - 1 - row);
    const present = (stays) => stays.filter(([, first, last]) => first <= turn && turn <= last).map(([cell]) => cell);
    paint("grid", [...Array(width * height).keys()].map((cell) => [cell % width, Math.floor(cell / width)]), square(1), 0.02);
    paint("hazard", present(game.hazards), square(1));
    paint("food", present(game.food), disc(0.24));

    const shown = game.snakes.filter((snake) => turn < snake.frames.length);
    const diesNow = (snake) => Boolean(snake.death) && turn === snake.frames.length - 1;
    // The cell that a snake dies on may hold the one that killed it. So it is drawn only up to the edge
    // of that cell, with its cross on the cell before, and the living are drawn over it.
    for (const snake of shown.sort((one, other) => diesNow(other) - diesNow(one))) {
      const body = snake.frames.slice(turn + 1 - snake.frames[turn][2], turn + 1);
      const drawHalfLink = ([x, y], to, thickness) => {
        const [dx, dy] = stepBetween([x, y], to);
        drawLine([centre([x, y]), centre([x + dx / 2, y + dy / 2])], snake.colour, thickness);
      };
      const fatal = diesNow(snake) && body.pop();
      // Each link is two halves, so that one across a wrapped edge leaves the board on both sides.
      body.forEach((cell, index) => [body[index - 1], body[index + 1]].forEach((to) => drawHalfLink(cell, to ?? cell, 0.6)));
      if (fatal) drawHalfLink(body.at(-1), fatal, 0.25);
      paint("ink", body.slice(-1), disc(0.4));
      if (fatal) drawCross(centre(body.at(-1)));
      else drawLabel(game.snakes.indexOf(snake), body.at(-1));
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

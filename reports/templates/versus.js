// How the viewer shows and lists matches, from the data that `src/replay/versus.rs` writes.

class GameScreen {
  // What links call a side, and a frame.
  static SIDE = "rotation";
  static FRAME = "turn";

  constructor(game, side, viewer) {
    const notes = game.snakes.flatMap((snake) => [...snake.shouts, ...snake.misses].map(([turn]) => turn));
    Object.assign(this, { game, last: game.turns, title: game.title, notes: notes.sort((one, other) => one - other) });
    const choices = game.snakes.map((snake, seat) => new Option(`${seat} · ${snake.name}`, seat, false, seat === game.you));
    this.you = element("select", choices, { name: "you", ariaLabel: "Snake", onchange: () => viewer.draw() });
    [this.canvas, this.asked, this.command] = ["canvas", "span", "code"].map((tag) => element(tag, []));
    this.snakes = game.snakes.map((snake, seat) => {
      const name = element("h4", `${seat} · ${snake.name}`);
      name.style.borderColor = snake.colour;
      const [health, state] = [element("meter", [], { max: 100, ariaLabel: "Health" }), element("p", [], { className: "state" })];
      const why = element("p", snake.why ? `(${snake.why.kind}) ${snake.why.text}` : "", { className: "why", hidden: !snake.why });
      const onclick = () => {
        this.you.selectedIndex = seat;
        viewer.jump(snake.why.turn);
      };
      if (Number.isInteger(snake.why?.turn)) why.prepend(element("button", "Losing turn", { onclick }), " ");
      return { health, state, root: element("div", [name, health, state, why], { className: "snake" }) };
    });
    const request = element("p", [this.you, " ", this.asked, " ", this.command], { className: "fact request" });
    const heading = element("h3", side.name ? `Rotation ${side.id}: ${game.outcome}` : game.outcome);
    this.root = element("div", [heading, this.canvas, element("div", [...this.snakes.map((it) => it.root), request])], { className: "screen" });
  }

  // A value that differs between two games from the first turn that does.
  moveAt(turn) {
    return this.game.snakes.map((snake) => snake.frames[turn]?.slice(0, 2)).join();
  }

  draw(frame, overlays) {
    const { game } = this;
    const [turn, you] = [Math.min(frame, game.turns), this.you.selectedIndex];
    this.drawBoard(turn, game.snakes[you], overlays);
    game.snakes.forEach((snake, seat) => describeSnake(snake, turn, this.snakes[seat], seat === you));
    // A snake's last frame is the result of its last move, and no request asks for another.
    const asked = Math.min(turn, game.snakes[you].frames.length - 2);
    const request = asked === turn ? "gets this request on this turn:" : `got its last request on turn ${formatNumber(asked)}:`;
    this.asked.textContent = game.command ? request : "";
    this.command.textContent = game.command ? `${game.command} --you ${you} --turn ${asked}` : "";
  }

  // The table has a row for each game.
  static table(games) {
    const rows = games.map((game) => ({ ...game, sides: [game.side], texts: [game.ending] }));
    const columns = [
      { title: "rotation", value: (row) => row.side.id },
      { title: "turns", value: (row) => row.figure, isNumber: true },
      { title: "winner", value: (row) => row.what },
      { title: "deaths", value: (row) => row.ending },
    ];
    return { rows, columns, hasLeads: false };
  }

  drawBoard(turn, chosen, overlays) {
    const { game, game: { width, height } } = this;
    const centre = ([x, y]) => [x + 0.5, height - y - 0.5];
    const { colour, square, disc, paint, drawLine, drawCross, drawLabel } = painter(this.canvas, width, height, centre, (row) => height - 1 - row);
    const present = (stays) => stays.filter(([, first, last]) => first <= turn && turn <= last).map(([cell]) => cell);
    if (overlays.reachable && isAlive(chosen, turn)) paint("reachable", reachable(game, chosen, turn), square(1));
    paint("grid", [...Array(width * height).keys()].map((cell) => [cell % width, Math.floor(cell / width)]), square(1), 0.02);
    paint("hazard", present(game.hazards), square(overlays.reachable ? 0.7 : 1));
    paint("food", present(game.food), disc(0.24));

    const shown = game.snakes.filter((snake) => turn < snake.frames.length);
    const diesNow = (snake) => !isAlive(snake, turn);
    // The cell that a snake dies on may hold the one that killed it. So it is drawn only up to the edge
    // of that cell, with its cross on the cell before, and the living are drawn over it.
    for (const snake of shown.sort((one, other) => diesNow(other) - diesNow(one))) {
      const body = bodyAt(snake, turn);
      const drawHalfLink = ([x, y], to, thickness, style = snake.colour) => {
        const [dx, dy] = stepBetween([x, y], to);
        drawLine([centre([x, y]), centre([x + dx / 2, y + dy / 2])], style, thickness);
      };
      const fatal = diesNow(snake) && body.pop();
      // Each link is two halves, so that one across a wrapped edge leaves the board on both sides.
      const drawBody = (...look) => body.forEach((cell, index) => [body[index - 1], body[index + 1]].forEach((to) => drawHalfLink(cell, to ?? cell, ...look)));
      // A snake may ask for the colour of the ground, so it has an outline.
      drawBody(0.66, colour("faint-ink"));
      drawBody(0.6);
      if (fatal) drawHalfLink(body.at(-1), fatal, 0.25);
      paint("ink", body.slice(-1), disc(0.4));
      if (fatal) drawCross(centre(body.at(-1)));
      else drawLabel(game.snakes.indexOf(snake), body.at(-1));
    }

    if (turn !== chosen.why?.turn) return;
    const [x, y] = centre(chosen.frames[turn]);
    const towards = ([dx, dy], distance) => [x + dx * distance, y + dy * distance];
    const [dx, dy] = stepBetween(chosen.frames[turn], chosen.frames[turn + 1]);
    drawCross(towards([dx, -dy], 0.8));
    for (const letter of chosen.why.safe) drawLine([0.5, 1.2].map((it) => towards(STEPS["rdlu".indexOf(letter)], it)), colour("escape"), 0.2);
  }
}

// The step from a cell to its neighbour, which may lie across a wrapped edge.
const stepBetween = (from, to) => [0, 1].map((axis) => to[axis] - from[axis]).map((gap) => (Math.abs(gap) > 1 ? -Math.sign(gap) : gap));

// A snake's cells from its tail to its head, each with the rest of its frame.
const bodyAt = (snake, turn) => snake.frames.slice(turn + 1 - snake.frames[turn][2], turn + 1);

const isAlive = (snake, turn) => turn < snake.frames.length - (snake.death ? 1 : 0);

// The cells that a snake's head can reach around the bodies as they stand.
function reachable(game, snake, turn) {
  const number = ([x, y]) => y * game.width + x;
  const isVacant = Array(game.width * game.height).fill(true);
  for (const living of game.snakes.filter((it) => isAlive(it, turn))) {
    for (const cell of bodyAt(living, turn)) isVacant[number(cell)] = false;
  }
  return flood(game, number(snake.frames[turn]), isVacant).map((cell) => [cell % game.width, Math.floor(cell / game.width)]);
}

function describeSnake(snake, turn, { health, state }, isChosen) {
  const [, , , length, points] = snake.frames[Math.min(turn, snake.frames.length - 1)];
  Object.assign(health, { value: points, hidden: !isAlive(snake, turn) });
  const sentences = [`Length ${length}, health ${points}.`];
  const onThisTurn = (events) => events.find(([when]) => when === turn)?.[1];
  const [miss, shout, time] = [onThisTurn(snake.misses), onThisTurn(snake.shouts), snake.milliseconds[turn]];
  if (!isAlive(snake, turn)) sentences.push(snake.death);
  if (miss) sentences.push(`Misses this move: ${miss}.`);
  else if (time !== undefined) sentences.push(`Answers in ${formatNumber(time)} ms.`);
  if (isChosen && turn === snake.why?.turn) sentences.push("The cross is its move, and a thin line a safe one.");
  state.replaceChildren(sentences.join(" "), " ", ...(shout ? [element("q", shout)] : []));
}

// How the viewer shows and lists solo games.

class GameScreen {
  // What links call a side, and a frame.
  static SIDE = "player";
  static FRAME = "move";

  constructor(data, side, viewer) {
    const game = (this.game = new Game(data));
    Object.assign(this, { side, last: game.moves, title: game.title, notes: game.notes.map((note) => note.moves) });
    const jumpButton = (label, frame) => element("button", label, { onclick: () => viewer.jump(frame) });
    const { why, pace } = game;
    const explanation = element("p", why?.text ?? "", { className: "why", hidden: !why?.text });
    if (Number.isInteger(why?.moves)) {
      explanation.prepend(jumpButton(why.escape.length ? "Losing move" : game.crashed ? "Worst move" : "Start of the stall", why.moves), " ");
    }
    [this.canvas, this.said] = [element("canvas", []), element("pre", [], { hidden: game.notes.length === 0 })];
    [this.state, this.leg] = [element("p", [], { className: "state" }), element("p", [], { className: "leg fact" })];
    const text = element("div", [this.said, explanation, this.state]);
    if (pace) {
      // The first part of a leg is the way that it had to go in any case.
      const lost = pace.legs.map((leg) => sum(leg.slice(1)));
      let moves = 0;
      this.legStarts = pace.legs.map((leg) => (moves += sum(leg)) - sum(leg));
      const slowest = jumpButton("Longest detour", this.legStarts[lost.indexOf(Math.max(...lost))]);
      const totals = pace.parts.map((_, part) => sum(pace.legs.map((leg) => leg[part])));
      text.append(element("p", [slowest, " Pace: ", ...this.describeParts(totals)], { className: "pace" }), this.leg);
    }
    const name = element("h3", side.name);
    name.style.borderColor = side.colour;
    this.root = element("div", [name, this.canvas, text], { className: "screen" });
  }

  // Moves by their parts, each with its meaning as a tooltip.
  describeParts(moves) {
    const parts = this.game.pace.parts.map(([name, title], part) => [element("abbr", name, { title }), ` ${formatNumber(moves[part])}`]);
    const occurring = parts.filter((_, part) => moves[part] > 0);
    return [...occurring.flatMap((part, index) => (index ? [", ", ...part] : part)), occurring.length ? "." : "none."];
  }

  // A value that differs between two games from the first move that does.
  moveAt(number) {
    return this.game.direction(number);
  }

  draw(move, overlays) {
    const { game, said } = this;
    const frame = Math.min(move, game.moves);
    drawBoard(this.canvas, game, frame, this.side.colour, overlays);
    const head = game.heads[frame];
    const eaten = game.foods.length ? `, eaten ${formatNumber(game.eaten[frame])}` : "";
    const place = `(${head % game.width}, ${Math.floor(head / game.width)})`;
    const sentences = [`Length ${formatNumber(game.lengthAt(frame))}${eaten}, head at ${place}.`];
    if (frame === game.moves) sentences.push(`${game.outcome}.`);
    if (frame === game.why?.moves && game.why.escape.length) sentences.push("The cross is the losing move, and the thin line an escape.");
    this.state.textContent = sentences.join(" ");
    const leg = this.legStarts?.findLastIndex((start) => start <= frame);
    const way = leg === game.pace?.legs.length - 1 ? "The moves after the last meal" : `The moves to meal ${formatNumber((leg ?? 0) + 1)}`;
    if (game.pace) this.leg.replaceChildren(`${way}: `, ...this.describeParts(game.pace.legs[leg]));
    const note = game.notes.findLast((it) => it.moves <= frame);
    const isCurrent = note?.moves === frame;
    said.textContent = !note || isCurrent ? note?.text : `From move ${formatNumber(note.moves)}:\n${note.text}`;
    said.classList.toggle("earlier", !isCurrent);
  }

  // The table has a row for each seed, with the games of the sides that are open.
  static table(games, sides, direction) {
    const rows = [...Map.groupBy(games, (game) => game.seed)].flatMap(([seed, all]) => {
      const own = sides.map((side) => all.find((game) => game.side === side));
      if (own.includes(undefined)) return [];
      const lead = direction * (own[0].figure - own.at(-1).figure) || 0;
      return [{ seed, sides, lead, own, texts: [own[0].what, ...own.map((game) => game.ending)] }];
    });
    const area = (board) => parseInt(board) * parseInt(board.split("×")[1]);
    const columns = [{ title: "board", value: (row) => area(row.own[0].what), text: (row) => row.own[0].what }];
    if (sides.length > 1) columns.push({ title: "lead", value: (row) => row.lead, isNumber: true });
    sides.forEach(({ name }, index) => {
      columns.push({ title: name, value: (row) => row.own[index].figure, isNumber: true });
      columns.push({ title: "ending", value: (row) => row.own[index].ending });
    });
    return { rows, columns, hasLeads: sides.length > 1 };
  }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Draws one frame of a game from scratch, so the picture never depends on earlier frames.
function drawBoard(canvas, game, frame, snakeColour, overlays) {
  const { width, height, ground } = game;
  const centre = (cell) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];
  const { colour, square, disc, paint, drawLine, drawCross } = painter(canvas, width, height, centre, (row) => row);
  const centres = (cells) => Array.from(cells, centre);
  const cellsWhere = (test) => [...Array(ground.length).keys()].filter(test);
  const { inside, doors } = overlays.prisons ? game.prisonsAt(frame) : { inside: [], doors: [] };

  if (overlays.reachable) paint("reachable", game.reachableAt(frame), square(1));
  paint("prison", inside, square(1));
  paint("wall", cellsWhere((cell) => ground[cell] === "#"), square(1));
  paint("door", doors, square(0.8), 0.14);
  const food = game.foodAt(frame);
  paint("food", food, disc(0.24));
  if (overlays.deadEnds) paint("food", food.filter((cell) => ground[cell] === ":"), disc(0.55), 0.14);

  const body = game.bodyAt(frame);
  const head = body.at(-1);
  drawLine(centres(body), snakeColour, 0.6);
  paint("ink", [body[0]], disc(0.3), 0.1);
  const isDecisive = game.why?.moves === frame;
  if (isDecisive && game.why.escape.length) drawLine(centres(game.why.escape), colour("escape"), 0.2);
  paint("ink", [head], disc(0.4));

  const marks = game.notes.find((note) => note.moves === frame) ?? {};
  for (const path of marks.paths ?? []) drawLine(centres(path), colour("mark"), 0.14);
  paint("mark", marks.cells ?? [], square(0.86), 0.12);

  // A cross marks the fatal move, and the one that lost the game.
  if (game.crashed && (isDecisive || frame === game.moves)) {
    const [dx, dy] = STEPS[game.direction(frame + 1)];
    const [x, y] = centre(head);
    drawCross([x + dx * 0.7, y + dy * 0.7]);
  }
}

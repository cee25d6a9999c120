// Draws one frame of a game from scratch, so the picture never depends on earlier frames.

function drawBoard(canvas, game, frame, snakeColour, overlays) {
  const { width, height, ground } = game;
  const centre = (cell) => [(cell % width) + 0.5, Math.floor(cell / width) + 0.5];
  const { colour, square, disc, paint, drawLine, drawCross } = painter(canvas, width, height, centre, (row) => row);
  const centres = (cells) => Array.from(cells, centre);
  const cellsWhere = (test) => [...Array(ground.length).keys()].filter(test);
  const layers = game.overlays?.layersAt(frame) ?? [];
  const inLayer = (layer) => cellsWhere((cell) => layers[cell] & layer);

  if (overlays.reachable) paint("reachable", inLayer(REACHABLE), square(1));
  if (overlays.prisons) paint("prison", inLayer(PRISON), square(1));
  paint("wall", cellsWhere((cell) => ground[cell] === "#"), square(1));
  if (overlays.prisons) paint("door", inLayer(DOOR), square(0.8), 0.14);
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

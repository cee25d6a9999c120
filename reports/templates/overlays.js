// The searches behind the overlays, for the one position that is on the screen. Working them out in
// advance for each move would take longer than playing the game. Cells are numbered in row order.

function neighbours({ width, height, wraps }, cell) {
  const places = STEPS.map(([dx, dy]) => [(cell % width) + dx, Math.floor(cell / width) + dy]);
  const onBoard = places.filter(([x, y]) => wraps || (x >= 0 && x < width && y >= 0 && y < height));
  return onBoard.map(([x, y]) => ((y + height) % height) * width + ((x + width) % width));
}

// The vacant cells that can be reached from `source`.
function flood(board, source, isVacant) {
  const found = new Set([source]);
  for (const cell of found) neighbours(board, cell).forEach((next) => isVacant[next] && found.add(next));
  return [...found].slice(1);
}

// The cells that a single other one, a door, cuts off from both `source` and `exit`. These are the cut
// vertices of Hopcroft and Tarjan. In a corridor every cell is a door, so only the outermost are given.
function findPrisons(board, source, isVacant, exit) {
  // A cell's low link is the least number that it or its descendants touch.
  const [numbers, visited, stack] = [new Map(), [], []];
  const visit = (cell) => {
    stack.push({ cell, number: visited.length, lowLink: cell === exit ? 0 : visited.length, ahead: neighbours(board, cell) });
    numbers.set(cell, visited.push(cell) - 1);
  };
  const outermost = [];
  for (visit(source); stack.length > 1 || stack[0].ahead.length; ) {
    const top = stack.at(-1);
    const next = top.ahead.pop();
    if (numbers.has(next)) top.lowLink = Math.min(top.lowLink, numbers.get(next));
    else if (isVacant[next]) visit(next);
    if (next !== undefined) continue;
    stack.pop();
    const parent = stack.at(-1);
    parent.lowLink = Math.min(parent.lowLink, top.lowLink);
    if (parent.cell === source || top.lowLink < parent.number) continue;
    while (outermost.at(-1)?.from >= top.number) outermost.pop();
    outermost.push({ door: parent.cell, from: top.number, to: visited.length });
  }
  return { inside: outermost.flatMap(({ from, to }) => visited.slice(from, to)), doors: outermost.map(({ door }) => door) };
}

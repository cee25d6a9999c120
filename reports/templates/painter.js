// An empty board with its coordinates, and the shapes that are drawn on it.

// The pixels along a board's longer side, and those left of it and above it for the coordinates.
const [BOARD_PIXELS, AXIS_PIXELS] = [960, 56];

// The steps of the moves `rdlu` on the screen.
const STEPS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

// Clears the canvas to an empty board. `centre` gives the middle of a cell, in cells from the top
// left, and `rowLabel` the y of each row from the top.
function painter(canvas, width, height, centre, rowLabel) {
  const scale = Math.floor(BOARD_PIXELS / Math.max(width, height));
  [canvas.width, canvas.height] = [width, height].map((cells) => AXIS_PIXELS + cells * scale);
  const context = canvas.getContext("2d");
  const style = getComputedStyle(canvas);
  const colour = (name) => style.getPropertyValue("--" + name);
  const pixel = (place) => AXIS_PIXELS + place * scale;

  const stride = [1, 2, 5, 10].find((it) => it * scale >= 60) ?? 20;
  Object.assign(context, { fillStyle: colour("faint-ink"), font: "32px sans-serif", textAlign: "center", textBaseline: "middle" });
  for (let x = 0; x < width; x += stride) context.fillText(x, pixel(x + 0.5), AXIS_PIXELS / 2);
  for (let row = 0; row < height; row += stride) context.fillText(rowLabel(row), AXIS_PIXELS / 2, pixel(row + 0.5));

  context.setTransform(scale, 0, 0, scale, AXIS_PIXELS, AXIS_PIXELS);
  context.lineCap = context.lineJoin = "round";
  context.fillStyle = colour("ground");
  context.fillRect(0, 0, width, height);

  const square = (side) => ([x, y]) => context.rect(x - side / 2, y - side / 2, side, side);
  const disc = (radius) => ([x, y]) => {
    context.moveTo(x + radius, y);
    context.arc(x, y, radius, 0, 2 * Math.PI);
  };
  // Draws `shape` on each cell: filled, or outlined if a line width is given.
  const paint = (name, cells, shape, lineWidth) => {
    context.beginPath();
    cells.forEach((cell) => shape(centre(cell)));
    context.fillStyle = context.strokeStyle = colour(name);
    context.lineWidth = lineWidth || 1;
    if (lineWidth) context.stroke();
    else context.fill();
  };
  const drawLine = (points, strokeStyle, lineWidth) => {
    context.beginPath();
    context.moveTo(...points[0]);
    for (const point of points) context.lineTo(...point);
    Object.assign(context, { strokeStyle, lineWidth });
    context.stroke();
  };
  const drawCross = ([x, y]) => {
    for (const slant of [-0.3, 0.3]) drawLine([[x - 0.3, y - slant], [x + 0.3, y + slant]], colour("food"), 0.18);
  };
  // Browsers round tiny fonts, so text is drawn in pixels and not in cells.
  const drawLabel = (text, cell) => {
    context.save();
    context.resetTransform();
    Object.assign(context, { fillStyle: colour("paper"), font: `bold ${scale / 2}px sans-serif` });
    context.fillText(text, ...centre(cell).map(pixel));
    context.restore();
  };
  return { colour, square, disc, paint, drawLine, drawCross, drawLabel };
}

// A solo game, unpacked from the data that `src/replay/solo.rs` writes. A head on food eats it, and how
// the game ends and why comes with the data.

const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

class Game {
  constructor(data) {
    const { width, ground, body, food, tailMoves } = data;
    Object.assign(this, data, { height: ground.length / width });
    this.path = fromBase64(data.path);
    const places = fromBase64(data.foods);
    // The cells of the first snake, and then the head's cell after each move.
    this.trail = new Uint16Array(body.length + this.moves);
    this.trail.set(body);
    this.heads = this.trail.subarray(body.length - 1);
    // The number of foods eaten after each move, and each food with the moves for which it lies.
    this.eaten = new Uint16Array(this.moves + 1);
    this.foods = food.map((cell) => ({ cell, from: 0, to: Infinity }));
    this.lengthAt = (frame) => body.length + (tailMoves ? this.eaten[frame] : frame);
    const lying = new Map(this.foods.map((it) => [it.cell, it]));
    for (let frame = 1, eaten = 0; frame <= this.moves; frame++) {
      const [dx, dy] = STEPS[this.direction(frame)];
      const head = (this.heads[frame] = this.heads[frame - 1] + dy * width + dx);
      if (lying.has(head)) {
        lying.get(head).to = frame;
        lying.delete(head);
        if (2 * eaten < places.length) {
          const cell = places[2 * eaten + 1] * width + places[2 * eaten];
          this.foods.push({ cell, from: frame, to: Infinity });
          lying.set(cell, this.foods.at(-1));
        }
        eaten++;
      }
      this.eaten[frame] = eaten;
    }
  }

  // The direction of the move with this number, as 0 to 3 for `rdlu`. A fatal move counts too.
  direction(number) {
    if (number > this.moves + (this.crashed ? 1 : 0)) return null;
    return (this.path[(number - 1) >> 2] >> (2 * ((number - 1) & 3))) & 3;
  }

  // The snake's cells, from its tail to its head.
  bodyAt(frame) {
    const end = this.trail.length - this.moves + frame;
    return this.trail.subarray(end - this.lengthAt(frame), end);
  }

  foodAt(frame) {
    return this.foods.filter(({ from, to }) => from <= frame && frame < to).map(({ cell }) => cell);
  }

  // The cells that the head can reach, around the body as it stands.
  reachableAt(frame) {
    const body = this.bodyAt(frame);
    return flood(this, body.at(-1), this.vacantCells(body, body.length >= this.tailEntryLength));
  }

  // Where the tail moves, an area that touches it is no prison, since the tail will open a way out.
  prisonsAt(frame) {
    const body = this.bodyAt(frame);
    return findPrisons(this, body.at(-1), this.vacantCells(body, this.tailMoves), this.tailMoves ? body[0] : null);
  }

  vacantCells(body, hasTail) {
    const isVacant = Array.from(this.ground, (symbol) => symbol !== "#");
    for (const cell of body.subarray(hasTail ? 1 : 0)) isVacant[cell] = false;
    return isVacant;
  }
}

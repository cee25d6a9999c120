// The viewer, which shows one or two games of a seed. Its data is what `src/replay/viewer.rs` writes.

const gameAddress = (side, seed) => `${side.run}/${side.seating}/${seed}`;

class Viewer extends Playback {
  constructor(root, number) {
    super(root);
    Object.assign(this, { number, screens: [], sides: [], table: new GameTable(this) });
    const { ui } = this;
    ui.showing.onchange = () => {
      const { seed, sides } = this.data.picks[ui.showing.selectedIndex];
      this.choose(seed, sides);
    };
    ui.seed.onchange = ui.left.onchange = ui.right.onchange = () => {
      const ids = [ui.left, ui.right].map((menu) => this.data.sides[menu.selectedIndex]?.id);
      this.choose(ui.seed.value.replace(/[\s,]/g, "").replace(/^0+(?=\d)/, ""), ids);
    };
    ui.difference.onclick = () => this.jump(this.firstDifference);
    ui.note.onclick = () => this.jump(this.nextNote());
    this.switches = [...root.querySelectorAll("[type=checkbox]")];
    for (const overlay of this.switches) overlay.onchange = () => this.draw();
    this.setData(root);
  }

  // Takes the data from its own markup, or from that of a later revision of the page.
  setData(markup) {
    const data = (this.data = JSON.parse(markup.querySelector("script").textContent));
    const { ui } = this;
    ui.choice.hidden = ui.seeds.hidden = data.labFlag === null;
    ui.showing.replaceChildren(...data.picks.map((pick) => new Option(pick.title)), new Option("Another game"));
    ui.showing.lastChild.disabled = true;
    for (const menu of [ui.left, ui.right]) menu.replaceChildren(...data.sides.map((side) => new Option(side.name)));
    ui.right.append(new Option("alone"));
    ui.left.hidden = ui.right.hidden = data.sides.length < 2;
    this.table.add(data.rows);
    linkDots(this);
    if (this.sides.length) this.showChoice(this.seed, this.sides.map((side) => side.id));
  }

  // Opens games as a step that Back undoes.
  choose(seed, ids) {
    rememberMove(this);
    const opened = this.open(seed, ids);
    setAddress("pushState", this.link(0));
    return opened;
  }

  // The same from elsewhere in the page. The viewer has its height only once the games are there.
  async visit(seed, ids) {
    await this.choose(seed, ids);
    this.comeIntoSight();
  }

  comeIntoSight() {
    this.root.scrollIntoView();
    this.root.focus({ preventScroll: true });
  }

  // Whatever is not given is that of the first game of the menu.
  async open(seed = this.data.picks[0]?.seed ?? "", ids = [], frame = 0) {
    const { ui, root } = this;
    const opening = (this.opening = {});
    root.setAttribute("aria-busy", "true");
    this.setPlaying(false);
    this.showChoice(seed, ids);
    ui.seed.value = seed;
    const { sides } = this;
    const games = await this.load(seed, sides).catch((error) => error);
    if (opening !== this.opening) return;

    const isMissing = games instanceof Error;
    [ui.player.hidden, ui.missing.hidden] = [isMissing, !isMissing];
    if (isMissing) ui.missing.replaceChildren(games.message, games.cause ?? "");
    this.screens = isMissing ? [] : games.map((game, index) => new GameScreen(game, sides[index], this));
    ui.screens.replaceChildren(...this.screens.map((screen) => screen.root));
    ui.title.textContent = this.screens[0]?.title;
    this.setLast(Math.max(0, ...this.screens.map((screen) => screen.last)));
    this.firstDifference = this.findFirstDifference();
    ui.difference.hidden = this.screens.length < 2;
    ui.difference.disabled = this.firstDifference === null;
    ui.note.hidden = this.screens.every((screen) => screen.notes.length === 0);
    this.frame = Math.max(0, Math.min(frame, this.last));
    this.drawFrame();
    root.setAttribute("aria-busy", "false");
  }

  holds(seed, sides) {
    return sides.every((side) => gameAddress(side, seed) in this.data.games);
  }

  async load(seed, sides) {
    if (!/^\d+$/.test(seed) || BigInt(seed) >= 2n ** 64n) throw new Error("A seed is a whole number below 2⁶⁴.");
    const addresses = sides.map((side) => gameAddress(side, seed));
    if (this.holds(seed, sides)) return addresses.map((address) => this.data.games[address]);
    if (isServed) return Promise.all(addresses.map((address) => fetchData(`/games/${address}`)));
    const references = [...new Set(sides.map((side) => side.reference))].join(" ");
    const command = element("code", `snakelab view ${references} --seed ${seed}${this.data.labFlag ?? ""}`);
    throw new Error("This file does not hold that game. If the run has it, this command opens it: ", { cause: command });
  }

  showChoice(seed, ids) {
    const { ui, data } = this;
    const find = (ids) => ids.flatMap((id) => data.sides.find((side) => side.id === id) ?? []).slice(0, 2);
    const sides = [ids, data.picks[0]?.sides ?? [], [data.sides[0].id]].map(find).find((found) => found.length);
    Object.assign(this, { seed, sides });
    const isOpen = (pick) => pick?.seed === seed && pick.sides.join("\n") === sides.map((side) => side.id).join("\n");
    if (!isOpen(data.picks[ui.showing.selectedIndex])) {
      const index = data.picks.findIndex(isOpen);
      ui.showing.selectedIndex = index < 0 ? data.picks.length : index;
    }
    ui.left.selectedIndex = data.sides.indexOf(sides[0]);
    ui.right.selectedIndex = sides[1] ? data.sides.indexOf(sides[1]) : data.sides.length;
    if (!ui.seeds.hidden) this.table.draw();
  }

  findFirstDifference() {
    const [one, other] = this.screens;
    for (let frame = 1; other && frame <= this.last + 1; frame++) {
      if (one.moveAt(frame) !== other.moveAt(frame)) return frame;
    }
    return null;
  }

  // The next frame at which any game has a note, or Infinity.
  nextNote() {
    return Math.min(...this.screens.map(({ notes }) => notes.find((frame) => frame > this.frame) ?? Infinity));
  }

  link(frame = Math.floor(this.frame)) {
    const sides = this.sides.map((side) => [GameScreen.SIDE, side.id]);
    return "#" + new URLSearchParams([["viewer", this.number], ["seed", this.seed], ...sides, [GameScreen.FRAME, frame]]);
  }

  draw() {
    this.drawFrame();
    if (!this.isPlaying) rememberMoveSoon(this);
  }

  drawFrame() {
    const { ui } = this;
    const frame = (ui.seek.value = ui.move.value = Math.floor(this.frame));
    ui.link.href = this.link();
    const overlays = Object.fromEntries(this.switches.map(({ name, checked }) => [name, checked]));
    for (const screen of this.screens) screen.draw(frame, overlays);
  }
}

// The replay viewer of single players, which shows one or two games of a seed.

class Viewer extends Playback {
  constructor(root, number) {
    super(root);
    this.number = number;
    this.screens = [];
    this.table = new SeedTable(this);
    this.connectChoice();
    this.connectOverlays();
    linkDots(this);
    const [first] = this.data.picks;
    this.open(first.seed, first.players, this.data.opensAt);
  }

  connectChoice() {
    const { ui, data } = this;
    ui.choice.hidden = ui.seeds.hidden = data.labFlag === null;
    ui.showing.append(...data.picks.map((pick) => new Option(pick.title)), new Option("Another game"));
    ui.showing.lastChild.disabled = true;
    ui.showing.onchange = () => {
      const { seed, players } = data.picks[ui.showing.selectedIndex];
      this.open(seed, players);
    };
    for (const menu of [ui.left, ui.right]) menu.append(...data.players.map((it, index) => new Option(it.name, index)));
    ui.right.append(new Option("nobody", ""));
    ui.left.hidden = ui.right.hidden = data.players.length < 2;
    ui.seed.onchange = ui.left.onchange = ui.right.onchange = () => {
      const players = [ui.left.value, ui.right.value].filter(Boolean).map(Number);
      this.open(ui.seed.value.replace(/[\s,]/g, "").replace(/^0+(?=\d)/, ""), players);
    };
  }

  connectOverlays() {
    const { ui } = this;
    ui.difference.onclick = () => this.jump(this.firstDifference);
    ui.note.onclick = () => this.jump(this.nextNote());
    ui.reachable.onchange = ui.prisons.onchange = ui.deadEnds.onchange = () => this.draw();
  }

  // Opens a game, and scrolls to it.
  visit(seed, players, frame) {
    this.root.scrollIntoView();
    return this.open(seed, players, frame);
  }

  async open(seed, players, frame = 0) {
    const { ui, root, data } = this;
    const opening = (this.opening = {});
    Object.assign(this, { seed, players });
    root.setAttribute("aria-busy", "true");
    const round = data.rounds.find((it) => it.seed === seed);
    const isHeld = players.every((player) => round?.games[player].path !== undefined);
    const games = isHeld ? await Promise.all(players.map((player) => Game.load(round, round.games[player]))) : [];
    if (opening !== this.opening) return;

    this.showChoice();
    ui.title.textContent = round?.title ?? "";
    ui.player.hidden = ui.link.hidden = !isHeld;
    ui.missing.hidden = isHeld;
    const advice = ["This page does not hold that game. If the run has it, this command shows it: ", this.pageCommand()];
    ui.missing.replaceChildren(...(/^\d+$/.test(seed) ? advice : ["A seed is a whole number."]));
    this.screens = games.map((game, side) => this.makeScreen(game, data.players[players[side]]));
    root.querySelector(".screens").replaceChildren(...this.screens.map(({ screen }) => screen));
    this.setLast(Math.max(0, ...games.map((game) => game.moves)));
    this.firstDifference = games.length > 1 ? games[0].firstDifference(games[1]) : null;
    ui.difference.hidden = games.length < 2;
    ui.difference.disabled = this.firstDifference === null;
    ui.note.hidden = games.every((game) => game.notes.length === 0);
    const hasOverlays = games.every((game) => game.overlays);
    ui.reachable.disabled = ui.prisons.disabled = !hasOverlays;
    const cure = data.labFlag === null ? [] : [" This command makes a page that has them: ", this.pageCommand()];
    const reason = "The first two overlays are left out of this game, since they take a search for every move.";
    ui.noOverlays.replaceChildren(...(hasOverlays ? [] : [reason, ...cure]));
    this.jump(frame);
    root.setAttribute("aria-busy", "false");
  }

  showChoice() {
    const { ui, data, seed, players } = this;
    const isOpen = (pick) => pick?.seed === seed && pick.players.join() === players.join();
    if (!isOpen(data.picks[ui.showing.selectedIndex])) {
      const index = data.picks.findIndex(isOpen);
      ui.showing.selectedIndex = index < 0 ? data.picks.length : index;
    }
    [ui.seed.value, ui.left.value, ui.right.value] = [seed, players[0], players[1] ?? ""];
    if (!ui.seeds.hidden) this.table.draw();
  }

  command(name, players, flags = "") {
    const references = players.map((player) => player.reference).join(" ");
    return element("code", `snakelab ${name} ${references} --seed ${this.seed}${flags}${this.data.labFlag}`);
  }

  pageCommand() {
    return this.command("play", this.players.map((player) => this.data.players[player]), " --html game.html");
  }

  makeScreen(game, player) {
    const name = element("h3", player.name);
    name.style.borderColor = player.colour;
    const [canvas, state] = ["canvas", "p"].map((tag) => element(tag, []));
    const notes = element("pre", [], { hidden: game.notes.length === 0 });
    const why = element("div", game.why?.text ?? [], { className: "why" });
    if (Number.isInteger(game.why?.moves)) {
      const label = game.why.escape.length ? "Losing move" : game.crashed ? "Worst move" : "Start of the stall";
      why.prepend(element("button", label, { onclick: () => this.jump(game.why.moves) }), " ");
    } else if (game.crashed && !game.why) {
      why.append("This command finds what lost it: ", this.command("explain", [player]));
    }
    const screen = element("div", [name, canvas, state, why, notes]);
    return { game, colour: player.colour, screen, canvas, state, notes };
  }

  // The next move at which any game has a note, or Infinity.
  nextNote() {
    const next = this.screens.map(({ game }) => game.notes.find((note) => note.moves > this.frame));
    return Math.min(...next.map((note) => note?.moves ?? Infinity));
  }

  draw() {
    const { ui } = this;
    const move = (ui.seek.value = ui.move.value = Math.floor(this.frame));
    const players = this.players.map((player) => ["player", this.data.players[player].name]);
    ui.link.href = "#" + new URLSearchParams([["viewer", this.number], ["seed", this.seed], ...players, ["move", move]]);
    const overlays = { reachable: ui.reachable.checked, prisons: ui.prisons.checked, deadEnds: ui.deadEnds.checked };
    for (const { game, colour, canvas, state, notes } of this.screens) {
      const frame = Math.min(move, game.moves);
      drawBoard(canvas, game, frame, colour, overlays);
      const head = game.heads[frame];
      const eaten = game.foods.length ? `, eaten ${formatNumber(game.eaten[frame])}` : "";
      const place = `(${head % game.width}, ${Math.floor(head / game.width)})`;
      const sentences = [`Length ${formatNumber(game.lengthAt(frame))}${eaten}, head at ${place}.`];
      if (frame === game.moves) sentences.push(`${game.outcome}.`);
      if (frame === game.why?.moves && game.why.escape.length) sentences.push("The cross is the losing move, and the thin line an escape.");
      state.textContent = sentences.join(" ");
      const note = game.notes.findLast((it) => it.moves <= frame);
      const isCurrent = note?.moves === frame;
      notes.textContent = !note || isCurrent ? note?.text : `From move ${formatNumber(note.moves)}:\n${note.text}`;
      notes.classList.toggle("earlier", !isCurrent);
    }
  }
}

const viewers = startViewers(Viewer);

function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const viewer = viewers[link.get("viewer") - 1];
  const players = link.getAll("player").map((name) => viewer?.data.players.findIndex((it) => it.name === name));
  if (viewer && players.length && !players.includes(-1)) viewer.visit(link.get("seed"), players, Number(link.get("move")) || 0);
}
addEventListener("hashchange", followLink);
followLink();

// A viewer's table of seeds, which sorts and filters, and the dots that stand for seeds in a chart.

class SeedTable {
  static PAGE_ROWS = 12;

  constructor(viewer) {
    this.viewer = viewer;
    this.order = { column: 0, sign: 1 };
    this.shownRows = SeedTable.PAGE_ROWS;
    const { ui } = viewer;
    ui.filter.oninput = ui.winner.onchange = () => this.draw();
    ui.more.onclick = () => {
      this.shownRows *= 4;
      this.draw();
    };
  }

  // Each column has a title, and a value for each round by which it sorts.
  columns() {
    const { data, players } = this.viewer;
    const columns = [
      { title: "seed", value: (round) => BigInt(round.seed) },
      { title: "board", value: (round) => round.size.split("×").reduce((a, b) => a * b), text: (round) => round.size },
    ];
    if (players.length > 1) columns.push({ title: "lead", value: (round) => this.lead(round), isNumber: true });
    for (const player of players) {
      columns.push({ title: data.players[player].name, value: (round) => round.games[player].score, isNumber: true });
      columns.push({ title: "ending", value: (round) => round.games[player].ending });
    }
    return columns;
  }

  lead(round) {
    const [first, second] = this.viewer.players.map((player) => round.games[player].score);
    return this.viewer.data.direction * (first - second) || 0;
  }

  draw() {
    const { ui, data, players, seed } = this.viewer;
    const columns = this.columns();
    const text = (column, round) => (column.text ?? column.value)(round).toString();
    const names = players.map((player) => `${data.players[player].name} did better`);
    const chosen = ui.winner.selectedIndex;
    ui.winner.replaceChildren(...["All seeds", ...names, "Ties"].map((it) => new Option(it)));
    ui.winner.hidden = players.length < 2;
    ui.winner.selectedIndex = ui.winner.hidden ? 0 : Math.max(chosen, 0);

    const wantedSign = [null, 1, -1, 0][ui.winner.selectedIndex];
    const words = ui.filter.value.toLowerCase().replace(/(\d)x/g, "$1×").split(" ").filter(Boolean);
    const matches = (round) => {
      const texts = [round.title.replace(/seed \d+/, ""), ...players.map((player) => round.games[player].ending)];
      const has = (word) => (/^\d+$/.test(word) ? round.seed === word : texts.join().toLowerCase().includes(word));
      return words.every(has) && (wantedSign === null || Math.sign(this.lead(round)) === wantedSign);
    };
    const { value } = columns[this.order.column] ?? columns[0];
    const compare = (one, other) => this.order.sign * ((value(one) > value(other)) - (value(one) < value(other)));
    const rounds = data.rounds.filter(matches).sort(compare);

    const cell = (tag, column, content) => element(tag, content, { className: column.isNumber ? "number" : "" });
    const header = columns.map((column, index) => {
      const sign = index === this.order.column ? this.order.sign : 0;
      const onclick = () => {
        this.order = { column: index, sign: -sign || 1 };
        this.draw();
      };
      return cell("th", column, element("button", column.title + [" ▼", "", " ▲"][sign + 1], { onclick }));
    });
    const rows = rounds.slice(0, this.shownRows).map((round) => {
      const cells = columns.map((column) => cell("td", column, text(column, round)));
      cells[0].replaceChildren(element("button", round.seed));
      const onclick = () => this.viewer.visit(round.seed, players);
      return element("tr", cells, { onclick, className: round.seed === seed ? "current" : "" });
    });
    ui.table.replaceChildren(element("thead", element("tr", header)), element("tbody", rows));
    ui.count.textContent = `${formatNumber(rounds.length)} of ${formatNumber(data.rounds.length)} listed. A row opens its game.`;
    ui.more.hidden = rounds.length <= this.shownRows;
  }
}

// Makes a click on the chart of seeds open the game of the nearest dot.
function linkDots(viewer) {
  const figure = viewer.root.closest("article").querySelector("[data-chart=seeds]");
  if (!figure) return;
  const dots = [...figure.querySelectorAll("circle")];
  figure.classList.add("clickable");
  figure.append(element("figcaption", "A click on a dot opens its game.", { className: "fact" }));
  figure.querySelector("svg").onclick = (event) => {
    const distances = dots.map((dot) => {
      const { x, y, width } = dot.getBoundingClientRect();
      return Math.hypot(x + width / 2 - event.clientX, y + width / 2 - event.clientY);
    });
    const least = Math.min(...distances);
    if (least < 16) viewer.visit(viewer.data.dots[distances.indexOf(least)], viewer.data.pair);
  };
}

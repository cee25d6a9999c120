// A viewer's table of games, which sorts and filters. `GameScreen.table` gives its rows and columns.

class GameTable {
  static PAGE_ROWS = 12;

  constructor(viewer) {
    this.viewer = viewer;
    this.order = { column: 0, sign: 1 };
    this.shownRows = GameTable.PAGE_ROWS;
    // What is listed of each game, by its address.
    this.games = new Map();
    const { ui } = viewer;
    ui.filter.oninput = ui.winner.onchange = () => this.draw();
    ui.more.onclick = () => {
      this.shownRows *= 4;
      this.draw();
    };
    ui.further.hidden = !isServed;
    ui.further.onclick = () => this.listFurther().catch((error) => (ui.count.textContent = error.message));
  }

  add(rows) {
    for (const row of rows) this.games.set(gameAddress({ run: row[0], seating: row[1] }, row[2]), row);
  }

  // Asks each run for the games after the last that is listed of the first side that is open.
  async listFurther() {
    const { data, ui, sides: [first] } = this.viewer;
    const own = [...this.games.values()].filter(([run, seating]) => run === first.run && seating === first.seating);
    const from = own.reduce((next, [, , seed]) => (BigInt(seed) < next ? next : BigInt(seed) + 1n), 0n);
    const count = this.games.size;
    for (const run of new Set(data.sides.map((side) => side.run))) this.add(await fetchData(`/rows/${run}/${from}`));
    this.draw();
    if (this.games.size === count) ui.count.append(" There are no further seeds.");
  }

  draw() {
    const { ui, data, sides, seed } = this.viewer;
    const sideAt = new Map(data.sides.map((side) => [gameAddress(side, ""), side]));
    const games = [...this.games.values()].map(([run, seating, seed, what, figure, ending]) => {
      return { side: sideAt.get(gameAddress({ run, seating }, "")), seed, what, figure, ending };
    });
    const table = GameScreen.table(games.filter((game) => game.side), sides, data.direction);
    const columns = [{ title: "seed", value: (row) => BigInt(row.seed) }, ...table.columns];
    const chosen = ui.winner.selectedIndex;
    ui.winner.replaceChildren(...["All seeds", ...sides.map((side) => `${side.name} did better`), "Ties"].map((it) => new Option(it)));
    ui.winner.hidden = !table.hasLeads;
    ui.winner.selectedIndex = table.hasLeads ? Math.max(chosen, 0) : 0;

    const wantedSign = [null, 1, -1, 0][ui.winner.selectedIndex];
    const words = ui.filter.value.toLowerCase().replace(/(\d)x/g, "$1×").split(" ").filter(Boolean);
    const matches = (row) => {
      const has = (word) => (/^\d+$/.test(word) ? row.seed === word : row.texts.join().toLowerCase().includes(word));
      return words.every(has) && (wantedSign === null || Math.sign(row.lead) === wantedSign);
    };
    const { value } = columns[this.order.column] ?? columns[0];
    const keyed = table.rows.filter(matches).map((row) => [value(row), row]);
    const rows = keyed.sort(([one], [other]) => this.order.sign * ((one > other) - (one < other))).map(([, row]) => row);

    const cell = (tag, column, content) => element(tag, content, { className: column.isNumber ? "number" : "" });
    const header = columns.map((column, index) => {
      const sign = index === this.order.column ? this.order.sign : 0;
      const onclick = () => {
        this.order = { column: index, sign: -sign || 1 };
        this.draw();
        ui.table.querySelectorAll("th button")[index].focus();
      };
      return cell("th", column, element("button", column.title + [" ▼", "", " ▲"][sign + 1], { onclick }));
    });
    const lines = rows.slice(0, this.shownRows).map((row) => {
      const cells = columns.map((column) => cell("td", column, (column.text ?? column.value)(row).toString()));
      cells[0].replaceChildren(element("button", row.seed));
      const line = element("tr", cells, { onclick: () => this.viewer.visit(row.seed, row.sides.map((side) => side.id)) });
      line.classList.toggle("current", row.seed === seed && sides.includes(row.sides[0]));
      line.classList.toggle("held", this.viewer.holds(row.seed, row.sides));
      return line;
    });
    ui.table.replaceChildren(element("thead", element("tr", header)), element("tbody", lines));
    const hint = isServed ? "A row opens its game." : "This file holds the games in bold.";
    ui.count.textContent = `${formatNumber(rows.length)} of ${formatNumber(table.rows.length)} listed. ${hint}`;
    ui.more.hidden = rows.length <= this.shownRows;
  }
}

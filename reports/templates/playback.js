// A viewer's playback controls and its keys. A subclass has `draw` and `drawFrame`.

const formatNumber = (number) => number.toLocaleString("en");

// The page of `snakelab view` asks its server for games. A file has them within.
const isServed = "revision" in document.body.dataset;

// What the server has at an address. Its refusal is an error with its message.
async function fetchData(address) {
  const response = await fetch(address).catch(() => Promise.reject(new Error("snakelab view has stopped")));
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

// An element with this text or these children. Text is never read as markup.
function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...[children].flat());
  return made;
}

class Playback {
  constructor(root) {
    this.root = root;
    this.frame = this.last = 0;
    this.lastTick = null;
    const controls = [...root.querySelectorAll("[name]")];
    this.ui = Object.fromEntries(controls.map((control) => [control.getAttribute("name"), control]));
    this.connectPlayer();
  }

  connectPlayer() {
    const { ui, root } = this;
    // The forms are there only so that the browser restores none of their values on Back.
    root.addEventListener("submit", (event) => event.preventDefault());
    ui.play.onclick = () => {
      this.setPlaying(!this.isPlaying);
      this.draw();
    };
    ui.start.onclick = () => this.jump(0);
    ui.back.onclick = () => this.step(-1);
    ui.forward.onclick = () => this.step(1);
    ui.end.onclick = () => this.jump(Infinity);
    ui.seek.oninput = () => this.jump(ui.seek.valueAsNumber);
    ui.move.onchange = () => this.jump(ui.move.valueAsNumber || 0);
    ui.move.onfocus = () => this.setPlaying(false);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.drawFrame());
    // A control that a pointer has used gives the focus back, so that the keys work as the hint says.
    const release = () => root.focus({ preventScroll: true });
    let isPointing = false;
    root.addEventListener("pointerdown", () => (isPointing = true));
    root.addEventListener("keydown", () => (isPointing = false));
    root.addEventListener("click", ({ target }) => isPointing && target.matches("button, a, td, [type=checkbox]") && release());
    root.addEventListener("change", ({ target }) => isPointing && target.matches("select") && release());
  }

  setLast(frame) {
    this.last = this.ui.seek.max = this.ui.move.max = frame;
    this.ui.last.textContent = `of ${formatNumber(frame)}`;
  }

  step(moves) {
    this.jump(Math.floor(this.frame) + moves);
  }

  jump(frame) {
    this.setPlaying(false);
    this.show(frame);
  }

  get isPlaying() {
    return this.lastTick !== null;
  }

  // During playback `frame` is fractional, so that slow speeds accumulate between ticks.
  show(frame) {
    this.frame = Math.max(0, Math.min(frame, this.last));
    this.draw();
  }

  setPlaying(isPlaying) {
    cancelAnimationFrame(this.request);
    this.ui.play.textContent = isPlaying ? "Pause" : "Play";
    this.lastTick = isPlaying ? performance.now() : null;
    this.frame = isPlaying && this.frame >= this.last ? 0 : Math.floor(this.frame);
    if (isPlaying) this.tick();
  }

  tick() {
    const now = performance.now();
    // A hidden tab gets no ticks, and must not leap ahead afterwards.
    const seconds = Math.min((now - this.lastTick) / 1000, 0.25);
    this.lastTick = now;
    const frame = this.frame + seconds * this.ui.speed.value;
    if (frame >= this.last) return this.jump(frame);
    this.show(frame);
    this.request = requestAnimationFrame(() => this.tick());
  }

  // How many pixels of its height are in the window.
  heightInSight() {
    const { top, bottom } = this.ui.player.getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  }

  press(event) {
    const { target, key } = event;
    const isTyping = target.matches("input:not([type=checkbox], [type=range]), select");
    if (isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step && !target.matches(".scroll")) this.step(step * (event.shiftKey ? 10 : 1));
    else if (key === " " && !target.matches("button, summary, [type=checkbox]")) this.ui.play.click();
    else return;
    event.preventDefault();
  }
}

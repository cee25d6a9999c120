// Starts the viewers, and keeps the page's address on the game and the move that are shown.

var viewers = [];
let addressTimer;

// An entry that is made here is marked, since the browser itself scrolls back to where it was left.
function setAddress(how, link) {
  clearTimeout(addressTimer);
  // The frame of a notebook has no address to change.
  if (location.protocol !== "about:") history[how]({ isOwn: true }, "", link);
}

const rememberMove = (viewer) => setAddress("replaceState", viewer.link());

// Browsers limit how often an address may change, and a key that is held down would exceed that.
function rememberMoveSoon(viewer) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(rememberMove, 200, viewer);
}

// The viewer that the address names, if it names a game, and the arguments that open that.
function readAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const viewer = link.has("seed") && viewers[(link.get("viewer") ?? 1) - 1];
  return [viewer, link.get("seed"), link.getAll(GameScreen.SIDE), Number(link.get(GameScreen.FRAME)) || 0];
}

async function followAddress(scrolls) {
  clearTimeout(addressTimer);
  const [viewer, ...game] = readAddress();
  if (!viewer) return;
  await viewer.open(...game);
  if (scrolls) viewer.comeIntoSight();
}

async function startViewers() {
  viewers = [...document.querySelectorAll(".viewer")].map((root, index) => new Viewer(root, index + 1));
  const [linked] = readAddress();
  // Those above the linked one must have their heights before the page scrolls.
  await Promise.all(viewers.filter((it) => it !== linked).map((it) => it.open(undefined, [], it.data.opensAt)));
  await followAddress(true);
}

addEventListener("popstate", ({ state }) => followAddress(!state?.isOwn));
// Keys go to the viewer of which most is in sight.
addEventListener("keydown", (event) => {
  const [viewer] = viewers.filter((it) => it.heightInSight() > 0).sort((a, b) => b.heightInSight() - a.heightInSight());
  viewer?.press(event);
});
startViewers();

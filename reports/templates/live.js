// Keeps a page of `snakelab view` up to date with the lab, and leaves the open games as they are.

const POLL_MILLISECONDS = 1000;

async function followLab() {
  const status = document.getElementById("status");
  const { dataset } = document.body;
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  for (let trouble = ""; ; ) {
    const start = performance.now();
    const address = new URL(location);
    address.searchParams.set("since", dataset.revision);
    const response = await fetch(address).catch(() => null);
    const text = await response?.text().catch(() => "");
    if (text) {
      const page = new DOMParser().parseFromString(text, "text/html");
      dataset.revision = page.body.dataset.revision;
      // What is on the screen stays when its run has gone, below the reason.
      const isKept = !response.ok && viewers.length > 0;
      trouble = isKept ? (page.querySelector("main .notice") ?? page.body).textContent : "";
      if (!isKept) showRevision(page);
    }
    status.textContent = response ? trouble : "snakelab view has stopped.";
    status.hidden = !status.textContent;
    // Reading a run that is playing must leave most of the time to its games.
    if (dataset.revision !== "draft" || !text) await pause(Math.max(POLL_MILLISECONDS, 4 * (performance.now() - start)));
    while (document.hidden) await pause(POLL_MILLISECONDS / 4);
  }
}

function showRevision(page) {
  const all = (root, selector) => [...root.querySelectorAll(selector)];
  const [texts, laterTexts, laterViewers] = [all(document, ".text"), all(page, ".text"), all(page, ".viewer")];
  // A page that had no games to show may have the code for the other kind.
  if (viewers.length === 0 && laterViewers.length > 0) return location.reload();
  document.title = page.title;
  if (laterViewers.length !== viewers.length || laterTexts.length !== texts.length) {
    document.querySelector("main").replaceWith(page.querySelector("main"));
    return startViewers();
  }
  const inSight = viewers.find((viewer) => viewer.heightInSight() > 0)?.root;
  const top = inSight?.getBoundingClientRect().top;
  texts.forEach((text, index) => replaceKeepingState(text, laterTexts[index]));
  viewers.forEach((viewer, index) => viewer.setData(laterViewers[index]));
  if (inSight) scrollBy(0, inSight.getBoundingClientRect().top - top);
}

// What the user has ticked, unfolded or focused stays so.
function replaceKeepingState(old, later) {
  const name = (control) => control.closest("section")?.id + (control.href ?? control.value ?? control.firstChild.textContent);
  const controls = (root) => new Map([...root.querySelectorAll("a, button, input, summary")].map((it) => [name(it), it]));
  const [before, focused] = [controls(old), document.activeElement];
  old.replaceWith(later);
  for (const [key, control] of controls(later)) {
    if (before.get(key)?.checked) control.checked = true;
    if (before.get(key)?.parentElement.open) control.parentElement.open = true;
    if (before.get(key) === focused) control.focus({ preventScroll: true });
  }
}

followLab();

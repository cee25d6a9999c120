// The chart of seeds, in which a dot names its seed and opens its games.

// How many pixels from a dot the pointer may be.
const DOT_REACH = 16;

function linkDots(viewer) {
  const figure = viewer.root.closest("article").querySelector("[data-chart=seeds]");
  if (!figure) return;
  const { dots, pair } = viewer.data;
  const svg = figure.querySelector("svg");
  const circles = [...svg.querySelectorAll("circle")];
  const tooltip = element("div", [], { className: "tooltip", hidden: true });
  figure.append(tooltip, element("figcaption", "A click on a dot opens the games that its tooltip names.", { className: "fact" }));

  // The indices of the dots on the spot that is pointed at. A click opens the first, and makes it the last.
  let pointed = [];
  const point = (indices) => {
    circles[pointed[0]]?.classList.remove("pointed");
    pointed = indices;
    tooltip.hidden = indices.length === 0;
    if (tooltip.hidden) return;
    const [seed, ...results] = dots[indices[0]];
    const lines = [`Seed ${seed}`, ...pair.map((name, side) => `${name}: ${results[side]}`)];
    if (indices.length > 1) lines.push(`Further clicks open the ${indices.length - 1} more on this spot.`);
    tooltip.textContent = lines.join("\n");
    circles[indices[0]].classList.add("pointed");
    const [dot, frame] = [circles[indices[0]], figure].map((it) => it.getBoundingClientRect());
    const left = Math.min(dot.right - frame.left + 8, frame.width - tooltip.offsetWidth);
    Object.assign(tooltip.style, { left: `${left}px`, top: `${dot.bottom - frame.top + 8}px` });
  };
  const clicks = new Map();
  const nearest = ({ clientX, clientY }) => {
    const toScreen = svg.getScreenCTM();
    const distances = circles.map(({ cx, cy }) => {
      const { x, y } = new DOMPoint(cx.baseVal.value, cy.baseVal.value).matrixTransform(toScreen);
      return Math.hypot(x - clientX, y - clientY);
    });
    const least = Math.min(DOT_REACH, ...distances);
    const spot = [...distances.keys()].filter((index) => distances[index] === least);
    return spot.sort((one, other) => (clicks.get(one) ?? 0) - (clicks.get(other) ?? 0));
  };

  svg.onpointermove = (event) => event.pointerType !== "touch" && point(nearest(event));
  svg.onpointerleave = (event) => event.pointerType !== "touch" && point([]);
  let isTouch = false;
  svg.onpointerdown = (event) => (isTouch = event.pointerType === "touch");
  svg.onclick = (event) => {
    // A finger cannot hover, so its first tap shows the tooltip.
    if (isTouch && !nearest(event).includes(pointed[0])) return point(nearest(event));
    const [index] = pointed;
    if (index === undefined) return;
    clicks.set(index, (clicks.get(index) ?? 0) + 1);
    point([]);
    viewer.visit(dots[index][0], pair);
  };
}

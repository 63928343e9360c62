// Reads out the mark of a chart that is nearest to a pointer or a finger, or that the keys reach.

const REACH_PIXELS = 36;
const readout = document.getElementById("readout");
const cursor = element("div", { className: "cursor" });

// The marks that have a tooltip, each with the box that it takes in its panel.
function readableMarks(view) {
  const marks = [];
  function visit({ marktype, items }, left, top) {
    for (const item of items) {
      if (marktype === "group") item.items?.forEach((mark) => visit(mark, left + (item.x ?? 0), top + (item.y ?? 0)));
      if (!item.tooltip || item.defined === false) continue;
      // The items of a line or an area are its vertices, and have no box of their own.
      const isVertex = ["line", "area", "trail"].includes(marktype);
      const { x1, x2, y1, y2 } = isVertex ? { x1: item.x, x2: item.x, y1: item.y, y2: item.y2 ?? item.y } : item.bounds;
      const [x, y] = [left + (x1 + x2) / 2, top + (y1 + y2) / 2];
      if (Number.isFinite(x + y)) marks.push({ item, x, y, halfWidth: Math.abs(x2 - x1) / 2, halfHeight: Math.abs(y2 - y1) / 2 });
    }
  }
  const [left, top] = view.origin();
  visit(view.scenegraph().root, left + view.padding().left, top + view.padding().top);
  return marks;
}

// Of marks that overlap, the one whose middle is nearest wins, and a point beats a long strip.
function nearestMark(marks, x, y) {
  let [nearest, least] = [null, Infinity];
  for (const mark of marks) {
    const [across, up] = [Math.abs(x - mark.x), Math.abs(y - mark.y)];
    const gap = Math.hypot(Math.max(0, across - mark.halfWidth), Math.max(0, up - mark.halfHeight));
    const [isWide, isTall] = [mark.halfWidth > REACH_PIXELS, mark.halfHeight > REACH_PIXELS];
    const distance = gap + (Math.hypot(isWide ? 0 : across, isTall ? 0 : up) + (isWide || isTall ? REACH_PIXELS : 0)) / 100;
    if (gap <= REACH_PIXELS && distance <= least) [nearest, least] = [mark, distance];
  }
  return nearest;
}

function showReadout(node, mark, ...actions) {
  const { tooltip, datum } = mark.item;
  const labelled = Object.entries(JSON.parse(tooltip)).map(([field, label]) => [label, datum[field]]);
  const { title, ...values } = Object.fromEntries(labelled);
  const isKnown = (value) => ![null, undefined, NaN].includes(value);
  const pairs = Object.entries(values).filter(([, value]) => isKnown(value));
  readout.replaceChildren(
    ...(isKnown(title) ? [element("strong", {}, written(title))] : []),
    element("dl", {}, ...pairs.flatMap(([label, value]) => [element("dt", {}, label), element("dd", {}, written(value))])),
    ...actions,
  );
  Object.assign(cursor.style, { left: `${mark.x}px`, top: `${mark.y}px`, height: `${Math.max(0, 2 * mark.halfHeight - 12)}px` });
  cursor.classList.toggle("strip", mark.halfHeight > REACH_PIXELS);
  node.append(cursor);
  if (node.matches(":focus-visible:not(:hover)")) cursor.scrollIntoView({ block: "nearest" });

  // It stands beside the mark if there is room, and otherwise clear of it, above or below.
  readout.hidden = false;
  readout.style.left = "0";
  const panel = node.getBoundingClientRect();
  const [x, y] = [panel.left + mark.x, panel.top + mark.y];
  const { offsetWidth: width, offsetHeight: height } = readout;
  const room = document.documentElement.clientWidth;
  const beside = [x + 16, x - 16 - width].find((left) => left >= 4 && left + width <= room - 4);
  const clear = 16 + (beside === undefined ? mark.halfHeight : 0);
  const top = y + clear + height <= innerHeight ? y + clear : Math.max(4, y - clear - height);
  readout.style.left = `${scrollX + (beside ?? Math.max(4, Math.min(x - width / 2, room - width - 4)))}px`;
  readout.style.top = `${scrollY + top}px`;
}

function hideReadout() {
  readout.hidden = true;
  cursor.remove();
}

function makeReadable(node, view, part) {
  let marks, current;
  const all = () => (marks ??= readableMarks(view));
  const show = (mark, ...actions) => ((current = mark) ? showReadout(node, mark, ...actions) : hideReadout());
  const under = ({ clientX, clientY }) => {
    const { left, top } = node.getBoundingClientRect();
    return nearestMark(all(), clientX - left, clientY - top);
  };
  function changeFor(mark) {
    const option = String(mark?.item.datum[part.picks?.split(".")[1]]);
    return choices.has(part.picks) && optionsOf(part.picks).rows.has(option) ? { [part.picks]: option } : null;
  }
  const follow = (change) => change && go(change, placeOf(part.picks, part), node);
  let isTouch = false;

  node.onpointerdown = (event) => (isTouch = event.pointerType !== "mouse");
  node.onpointermove = (event) => event.pointerType === "mouse" && show(under(event));
  node.onpointerleave = (event) => event.pointerType === "mouse" && hideReadout();
  node.onclick = (event) => {
    const mark = under(event);
    const change = changeFor(mark);
    if (!isTouch) return follow(change);
    // A finger has no hover, so a tap stays to read the mark and offers the way on.
    if (!change) return show(mark);
    choose(change, part.node.id);
    show(mark, element("button", { onclick: () => follow(change) }, `Show this ${choices.get(part.picks).title.toLowerCase()}`));
  };
  node.onkeydown = (event) => {
    const [at, last] = [all().indexOf(current), all().length - 1];
    const leap = Math.ceil(all().length / 10);
    const to = { ArrowRight: at + 1, ArrowDown: at + 1, ArrowLeft: at - 1, ArrowUp: at - 1, PageDown: at + leap, PageUp: at - leap, Home: 0, End: last }[event.key];
    if (to !== undefined && last >= 0) show(all()[Math.max(0, Math.min(to, last))]);
    else if (event.key === "Enter") follow(changeFor(current));
    else return;
    event.preventDefault();
  };
  const use = part.picks ? "Arrow keys read its values, and Enter selects one." : "Arrow keys read its values.";
  Object.assign(node, { tabIndex: 0, role: "application", ariaLabel: `${part.title}. ${use}` });
}

addEventListener("pointerdown", (event) => event.target.closest("#readout, .plot") || hideReadout());
addEventListener("keydown", (event) => ["Escape", "Tab"].includes(event.key) && hideReadout());

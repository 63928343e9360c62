// Draws a chart as a grid of panels.

const NARROWEST_ROW_OF_PANELS = 600;
const PANEL_GAP_PIXELS = 24;
const TALLEST_ON_A_SHEET = 900;
const MOST_ROWS_AS_SVG = 2500;
// Vega warns of every layer that has no rows, such as epochs where there is no break.
const ERRORS_ONLY = 1;
// The library comes last in the file, so that the page works while it loads.
const library = new Promise((resolve) => addEventListener("vega", (event) => resolve(event.detail)));

async function drawChart(part, tables) {
  const titles = [...new Set(tables.main.map((row) => row.panel))];
  const fitting = pageWidth < NARROWEST_ROW_OF_PANELS ? Math.ceil(part.panelColumns / 2) : part.panelColumns;
  const columns = Math.min(fitting, titles.length);
  const width = Math.floor((pageWidth - PANEL_GAP_PIXELS * (columns - 1)) / columns);
  const grid = element("div", { className: "panels" });
  grid.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;

  const views = [];
  for (const title of titles) {
    const own = (rows) => (rows.length && "panel" in rows[0] ? rows.filter((row) => row.panel === title) : rows);
    const datasets = new Map(Object.entries(tables).map(([name, rows]) => [name, own(rows)]));
    const plot = element("div", { className: "plot" });
    grid.append(element("div", {}, ...(title ? [element("h4", {}, title)] : []), plot));
    views.push(await drawPanel(plot, part, width, datasets));
    await breathe();
  }
  grid.classList.toggle("tall", views.some((view) => view.height() > TALLEST_ON_A_SHEET));
  part.views?.forEach((view) => view.finalize());
  part.views = views;
  return grid;
}

async function drawPanel(plot, part, width, datasets) {
  const isCompiled = part.compiled?.width === width;
  const given = { panel_width: width - 60, picked: part.picked, row_count: datasets.get("main").length };
  const sized = {
    ...part.spec,
    width,
    padding: { left: 1, right: 6, top: 6, bottom: 2 },
    params: Object.keys(given).map((name) => ({ name, value: null })),
    // The keys and the table of data say more than a description of each mark would.
    config: { ...content.theme, aria: false },
  };
  // The rows go in once the chart is compiled, so it is compiled once and they are never copied.
  function patch(compiled) {
    part.compiled = compiled;
    const data = compiled.data.map((one) => (datasets.has(one.name) ? { ...one, values: datasets.get(one.name) } : one));
    const signals = compiled.signals.map((one) => (one.name in given ? { ...one, value: given[one.name] } : one));
    return { ...compiled, data, signals, autosize: { type: "fit-x", contains: "padding" } };
  }
  const rowCount = [...datasets.values()].reduce((count, rows) => count + rows.length, 0);
  const { view } = await (await library)(plot, isCompiled ? part.compiled : sized, {
    mode: isCompiled ? "vega" : "vega-lite",
    patch,
    renderer: rowCount > MOST_ROWS_AS_SVG ? "canvas" : "svg",
    tooltip: () => {},
    actions: false,
    defaultStyle: false,
    logLevel: ERRORS_ONLY,
  });
  makeReadable(plot, view, part);
  return view;
}

function pickedIn(part) {
  return chosen(part.picks) ?? null;
}

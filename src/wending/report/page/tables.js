// Unpacks the tables that packing.py packed, and finds their rows.

const content = JSON.parse(document.getElementById("content").textContent);

// A study's text only ever becomes text nodes.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// A table is a map from each column's name to its values.
async function unpack(packed, pooled = []) {
  const json = new Blob([(Uint8Array.fromBase64 ?? bytesOf)(packed)]).stream().pipeThrough(new DecompressionStream("deflate"));
  const [[kinds, own], columns] = await new Response(json).json();
  function texts(steps) {
    let code = 0;
    return steps.map((step) => ((code += step) < pooled.length ? pooled[code] : own[code - pooled.length]) ?? null);
  }
  return new Map(kinds.map(([name, isText]) => [name, isText ? texts(columns[name]) : columns[name]]));
}

const pool = unpack(content.pool).then((table) => table.get("text"));

function tablesOf(part) {
  const named = Object.entries(part.tables).map(async ([name, packed]) => [name, await unpack(packed, await pool)]);
  return Promise.all(named).then(Object.fromEntries);
}

// The numbers of the rows that hold these values, in those of the columns that the table has.
function matching(table, wanted) {
  const keys = Object.entries(wanted).filter(([name]) => table.has(name)).map(([name, value]) => [table.get(name), value]);
  const [{ length }] = table.values();
  const found = [];
  for (let i = 0; i < length; i++) if (keys.every(([values, value]) => values[i] === value)) found.push(i);
  return found;
}

function rowsOf(table, wanted) {
  const columns = [...table];
  return matching(table, wanted).map((i) => {
    const row = {};
    for (const [name, values] of columns) row[name] = values[i];
    return row;
  });
}

const numberFormats = [];

// Numbers were rounded when they were packed, so every digit that they have is shown.
function written(value, decimals = 0) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return String(value ?? "");
  // The first of the browser's formats takes a while to make, and a page opens with counts alone.
  if (!decimals && Number.isSafeInteger(value) && value >= 0) return value < 1e4 ? String(value) : String(value).replace(/\B(?=(\d{3})+$)/g, ",");
  numberFormats[decimals] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: Math.max(decimals, 10),
    signDisplay: "negative",
    useGrouping: "min2",
  });
  return numberFormats[decimals].format(value).replace("-", "−");
}

// The menus, and the search. A long menu is a search of its own options.

const LONGEST_PLAIN_MENU = 300;
const MATCHES_SHOWN = 40;
const MATCHES_OF_EACH_KIND = 5;

// Makes a menu in `node`, and returns the function that brings it up to date.
function makeMenu(node, name) {
  const choice = choices.get(name);
  const note = element("p", { className: "caution", hidden: true });
  let shownKey, show;
  return () => {
    const { key, rows } = optionsOf(name);
    if (key !== shownKey) {
      const pick = (row) => choose(choicesFor(name, row), node.id);
      const control = (rows.size > LONGEST_PLAIN_MENU ? longMenu : plainMenu)(name, [...rows.values()], pick);
      node.replaceChildren(element("label", {}, choice.title, control.node), note);
      node.hidden = rows.size < 2;
      [shownKey, show] = [key, control.show];
    }
    if (rows.size) show(chosenRow(name));
    note.hidden = !(chosenRow(name) >= choice.kept);
    if (!note.hidden) {
      note.textContent = `To keep this file small, it has charts and tables for the first ${written(choice.kept)} of
        these ${written(rows.size)}. The warehouse covers all, and “wending figures” draws any.`;
    }
  };
}

function plainMenu(name, rows, pick) {
  const options = rows.map((row) => element("option", {}, labelOf(choices.get(name), row)));
  const node = element("select", { onchange: () => pick(rows[node.selectedIndex]) }, ...options);
  return { node, show: (row) => (node.selectedIndex = rows.indexOf(row)) };
}

function longMenu(name, rows, pick) {
  const find = (query) => search(name, rows, query).map((row) => ({ label: labelOf(choices.get(name), row), row }));
  const box = searchBox(`Type to search all ${written(rows.length)}`, find, ({ row }) => pick(row));
  return { node: box.node, show: (row) => box.rest(labelOf(choices.get(name), row)) };
}

function makeSearch(node) {
  const searched = [...choices].filter(([, choice]) => choice.isSearched);
  function find(query) {
    if (!query.trim()) return [];
    const kinds = searched.map(([name, choice]) => {
      const rows = search(name, choice.table.get(choice.name).keys(), query);
      return rows.map((row) => ({ kind: choice.title, label: labelOf(choice, row), name, row }));
    });
    // Each kind has its turn at the top, so that a common word does not bury a reader.
    const turns = [kinds.map((found) => found.slice(0, MATCHES_OF_EACH_KIND)), kinds.map((found) => found.slice(MATCHES_OF_EACH_KIND))];
    const isExact = ({ label }) => folded(label.split(" · ")[0]) === folded(query.trim());
    return turns.flat(2).sort((a, b) => isExact(b) - isExact(a));
  }
  const box = searchBox(node.dataset.hint, find, ({ name, row }) => go(choicesFor(name, row), placeOf(name)));
  node.append(box.node);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    box.node.firstChild.focus();
  });
}

function folded(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase();
}

// The rows that hold every word of the query: first whole words, then beginnings, then the rest.
function search(name, rows, query) {
  const choice = choices.get(name);
  // Unicode's rules are slow, and most text needs none of them.
  const lettersOf = (text) => (/^[ -~·]*$/.test(text) ? text.toLowerCase().replace(/[^a-z\d]+/g, " ") : folded(text).replace(/[^\p{L}\p{N}]+/gu, " "));
  const spaced = (text) => ` ${lettersOf(text)} `;
  choice.index ??= choice.table.get(choice.name).map((value, row) => spaced(`${labelOf(choice, row)} ${value}`));
  const phrase = spaced(query).trim();
  if (!phrase) return query.trim() ? [] : [...rows];
  const words = phrase.split(" ");
  const ranks = [[], [], [], []];
  for (const row of rows) {
    const text = choice.index[row];
    if (!words.every((word) => text.includes(word))) continue;
    const tests = [text.startsWith(` ${phrase} `), text.includes(` ${phrase} `), text.includes(` ${phrase}`), true];
    ranks[tests.indexOf(true)].push(row);
  }
  return ranks.flat();
}

let boxCount = 0;

// A combobox. `find` gives matches for a query, and `rest` sets what it reads while not in use.
function searchBox(hint, find, take) {
  const list = element("ul", { id: `matches-${++boxCount}`, role: "listbox", hidden: true });
  const input = element("input", { type: "search", role: "combobox", placeholder: hint, autocomplete: "off", spellcheck: false });
  Object.assign(input, { ariaLabel: hint, ariaAutoComplete: "list", ariaExpanded: "false" });
  input.setAttribute("aria-controls", list.id);
  let [matches, active, resting] = [[], 0, ""];

  function open(query) {
    const all = find(query);
    matches = all.slice(0, MATCHES_SHOWN);
    const items = matches.map((match, i) => {
      const kind = match.kind ? [element("small", {}, match.kind)] : [];
      return element("li", { id: `${list.id}-${i}`, role: "option", onclick: () => accept(match) }, ...kind, element("span", {}, match.label));
    });
    const more = all.length - matches.length;
    const remark = more ? `${written(more)} more. Type more to narrow them.` : all.length ? "" : "Nothing matches.";
    list.replaceChildren(...items, ...(remark ? [element("li", { className: "aside", role: "status" }, remark)] : []));
    showList(Boolean(query || all.length));
    activate(0);
  }
  function showList(isShown) {
    [list.hidden, input.ariaExpanded] = [!isShown, String(isShown)];
  }
  function activate(i) {
    if (!matches.length) return input.removeAttribute("aria-activedescendant");
    active = (i + matches.length) % matches.length;
    matches.forEach((_, j) => (list.children[j].ariaSelected = String(j === active)));
    input.setAttribute("aria-activedescendant", list.children[active].id);
    list.children[active].scrollIntoView({ block: "nearest" });
  }
  function close() {
    showList(false);
    input.value = resting;
  }
  function accept(match) {
    take(match);
    close();
  }

  input.oninput = () => open(input.value);
  input.onfocus = () => input.select();
  input.onclick = () => list.hidden && (input.select(), open(""));
  input.onblur = close;
  // A press on the list must not take the focus, or it would close before the click.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) list.hidden ? open("") : activate(active + step);
    else if (event.key === "Enter" && !list.hidden && matches.length) accept(matches[active]);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
  const rest = (text) => ((resting = text), list.hidden && (input.value = text));
  return { node: element("span", { className: "finder" }, input, list), rest };
}

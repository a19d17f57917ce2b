"use strict";
const PAGE_SIZE = 200;
const byId = (id) => document.getElementById(id);
const systems = JSON.parse(byId("mistakes").textContent);

// Strings become text nodes, so nothing in a corpus is ever read as markup.
function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

function textCell(...children) {
  return Object.assign(make("td", ...children), { className: "text" });
}

function mentions(list) {
  const shown = list.map(([text, types]) => make("div", text, make("small", types.join(", "))));
  return textCell(...(shown.length ? shown : [make("small", "none")]));
}

function caseRow({ stage, sentence: [before, mention, after], gold, predicted, reason }) {
  return make(
    "tr",
    textCell(stage),
    textCell(before, make("mark", mention), after),
    mentions(gold),
    mentions(predicted),
    textCell(...reason.map((line) => make("small", line))),
  );
}

function showCases(title, cases) {
  const more = () => {
    const shown = byId("cases").children.length;
    byId("cases").append(...cases.slice(shown, shown + PAGE_SIZE).map(caseRow));
    byId("more").hidden = shown + PAGE_SIZE >= cases.length;
  };
  byId("cases").replaceChildren();
  byId("more").onclick = more;
  more();
  byId("chosen-title").textContent = `${title}: ${cases.length} wrong`;
  byId("chosen").hidden = false;
  byId("chosen-title").focus({ preventScroll: true });
  byId("chosen").scrollIntoView();
}

function count(total, title, cases) {
  if (!cases.length) return String(total);
  return Object.assign(make("button", String(total)), { onclick: () => showCases(title, cases) });
}

function showSystem({ stages, roots, confusions, cases }) {
  for (const cell of document.querySelectorAll("[data-stage]")) {
    const stage = cell.dataset.stage;
    cell.replaceChildren(count(stages[stage], stage, cases.filter((c) => c.stage === stage)));
  }
  const rows = confusions.map((row, y) => {
    const own = cases.filter((c) => c.cell[0] === roots[y]);
    const sum = row.reduce((a, b) => a + b, 0) || 1;
    const cells = row.map((total, x) => {
      const title = `gold ${roots[y]}, predicted ${roots[x]}`;
      const cell = make("td", total ? count(total, title, own.filter((c) => c.cell[1] === roots[x])) : "");
      cell.style.background = `rgb(70 140 200 / ${(0.5 * total) / sum})`;
      return cell;
    });
    return make("tr", make("th", roots[y]), ...cells);
  });
  byId("confusions").replaceChildren(make("tr", make("td"), ...roots.map((r) => make("th", r))), ...rows);
  byId("chosen").hidden = true;
}

byId("system").onchange = () => showSystem(systems[byId("system").selectedIndex]);
if (systems.length) byId("system").onchange();

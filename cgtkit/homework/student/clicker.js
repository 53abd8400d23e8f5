// Shows the picture and the `view` that Python sends, and reports clicks.

function element(tag, className, text, data = {}) {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  Object.assign(made.dataset, data);
  return made;
}

function rowOf(row, index) {
  const line = element("div", row.active ? "cgt-row cgt-active" : "cgt-row", "");
  if (row.name) line.append(element("b", "", `${row.name} =`));
  if (!row.text || !row.buttons.includes(row.text)) {
    line.append(element("span", "cgt-given", row.text || "…"));
  }
  for (const button of row.buttons) {
    const made = element("button", "", button, { row: index, button });
    made.setAttribute("aria-pressed", button === row.text);
    line.append(made);
  }
  return line;
}

function show(el, view) {
  for (const shape of el.querySelectorAll("svg [data-site]")) {
    const site = shape.dataset.site;
    shape.classList.toggle("cgt-chosen", view.chosen.includes(site));
    if (site in view.labels) shape.textContent = view.labels[site];
  }
  const buttons = view.sites.map((site) => element("button", "", site, { site }));
  el.querySelector(".cgt-sites").replaceChildren(...buttons);
  el.querySelector(".cgt-rows").replaceChildren(...view.rows.map(rowOf));
  el.querySelector(".cgt-advice").textContent = view.note;
}

function render({ model, el }) {
  el.classList.add("cgt-clicker");
  // Python has escaped all text in the picture.
  el.innerHTML = `${model.get("picture")}<div class="cgt-sites"></div>
    <div class="cgt-advice" aria-live="polite"></div><div class="cgt-rows"></div>`;
  el.addEventListener("click", (event) => {
    const { site, row, button } = event.target.dataset;
    if (site) model.send({ site });
    if (button) model.send({ row: Number(row), button });
  });
  const update = () => show(el, model.get("view"));
  model.on("change:view", update);
  update();
  return () => model.off("change:view", update);
}

export default { render };

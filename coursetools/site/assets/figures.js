// Tie each figure's controls to the chart that Python recorded for their setting.
"use strict";

(() => {
  const { lang } = document.documentElement;
  const pieces = new Map(); // by file: a promise of its charts
  const arrived = new Map(); // by file: its charts, so that a step waits for nothing

  /** The format is described in figures/pieces.py. */
  function unpacked({ charts, parts }) {
    const known = [];
    const value = (item) => (typeof item === "string" ? (known[item] ??= part(parts[item])) : item);
    function part(stored) {
      if (typeof stored === "string") return stored;
      if (Array.isArray(stored)) return stored.map(value);
      if ("is" in stored) return stored.is;
      return lang in stored ? value(stored[lang]) : Object.fromEntries(Object.entries(stored).map(([key, item]) => [key, value(item)]));
    }
    return (number) => value(charts[number]);
  }

  async function fetched(file) {
    const { packed } = await loadScript(`../${file}`);
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    arrived.set(file, unpacked(await new Response(stream).json()));
  }

  function load(file) {
    if (!pieces.has(file)) pieces.set(file, fetched(file).finally(() => arrived.has(file) || pieces.delete(file)));
    return pieces.get(file);
  }

  function write(element, html) {
    if (element.lastHtml !== html) element.innerHTML = element.lastHtml = html;
  }

  function setUpFigure(figure) {
    const files = JSON.parse(figure.dataset.pieces);
    const controls = [...figure.querySelectorAll(".controls [name]")];
    const [title, panels, legend, failed] = ["figcaption", ".panels", ".legend", ".failed"].map((part) => figure.querySelector(part));
    const blank = panels.firstElementChild.cloneNode(true);
    const sizes = new ResizeObserver(measure);
    const count = (control) => control.options?.length ?? Number(control.max) + 1;
    const setting = () => controls.reduceRight((number, control) => number * count(control) + Number(control.value), 0);
    let chart, size;

    function measure() {
      const plot = figure.querySelector(".plot");
      const { fontSize, fontFamily } = getComputedStyle(plot);
      size = { width: plot.clientWidth, height: plot.clientHeight, font: `${fontSize} ${fontFamily}`, em: parseFloat(fontSize) };
      draw();
    }

    function draw() {
      if (!chart || !size?.width) return;
      write(title, chart.title);
      write(legend, chart.legend.map((entry) => `<span>${Chart.sample(entry)}<span>${entry.label}</span></span>`).join(""));
      panels.setAttribute("aria-label", chart.alt);
      while (panels.children.length < chart.panels.length) panels.append(blank.cloneNode(true));
      while (panels.children.length > chart.panels.length) panels.lastChild.remove();
      figure.dataset.panels = chart.panels.length;
      chart.panels.forEach((panel, i) => {
        const contents = [panel.title, panel.y.label, Chart.panel(panel, size), panel.x.label, panel.note];
        contents.forEach((html, part) => write(panels.children[i].children[part], html));
      });
    }

    function show() {
      for (const slider of figure.querySelectorAll("[type=range]")) {
        const words = JSON.parse(slider.dataset.options)[slider.value];
        slider.setAttribute("aria-valuetext", (slider.previousElementSibling.textContent = words));
        slider.style.setProperty("--along", slider.value / slider.max);
      }
      const number = setting();
      const [first, file] = files.findLast(([first]) => first <= number);
      figure.setAttribute("aria-busy", !arrived.has(file));
      if (!arrived.has(file)) return load(file).then(show, () => (failed.hidden = false));
      failed.hidden = true;
      chart = arrived.get(file)(number - first);
      draw();
    }

    /** Once a reader reaches for the controls, fetch the other settings, nearest first. */
    async function loadAll() {
      const distance = ([first]) => Math.abs(first - setting());
      for (const [, file] of [...files].sort((one, other) => distance(one) - distance(other))) await load(file).catch(() => {});
    }

    figure.addEventListener("input", () => {
      // Fewer words must not pull the slider from under the finger.
      const heights = [title, panels].map((part) => [part, part.offsetHeight]);
      for (const [part, height] of heights) part.style.setProperty("--tallest", `${height}px`);
      show();
    });
    addEventListener("resize", () => [title, panels].forEach((part) => part.style.removeProperty("--tallest")));
    for (const reach of ["pointerover", "focusin"]) figure.querySelector(".controls")?.addEventListener(reach, loadAll, { once: true });
    sizes.observe(figure.querySelector(".plot"));
    document.fonts.ready.then(measure);
    show();
  }

  async function drawThumbnail(thumbnail) {
    const file = thumbnail.dataset.piece;
    await load(file);
    const { x, y, marks } = arrived.get(file)(0);
    const bare = { x: { ...x, ticks: [] }, y: { ...y, ticks: [] }, marks: marks.filter(({ kind }) => kind !== "Note") };
    thumbnail.innerHTML = Chart.panel(bare, { width: thumbnail.clientWidth, height: thumbnail.clientHeight, font: "10px serif", em: 10 });
  }

  // Explorers first. All are drawn at once, since printing cannot wait for a file.
  document.querySelectorAll(".explorer").forEach(setUpFigure);
  document.querySelectorAll(".chart:not(.explorer)").forEach(setUpFigure);
  document.querySelectorAll(".thumbnail").forEach(drawThumbnail);
})();

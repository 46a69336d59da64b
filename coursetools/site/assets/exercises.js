// Take an answer, and show what Python says of it: from the page's tables, or from the worker.
"use strict";

(() => {
  const { lang } = document.documentElement;
  const obstacle = location.protocol === "file:" ? SAY.from_disk : LESSON.python ? null : SAY.no_python;
  const paragraph = (words, tag = "p") => Object.assign(document.createElement(tag), { textContent: words }).outerHTML;
  let keys;

  /** A number as people write it in the page's language: 0.25, 1/4, 25%, 12,500 or 12 500. */
  function numberIn(typed) {
    const compact = typed.replaceAll("−", "-").replace(/(?<=\d)\s(?=\d{3}\b)/g, "").trim();
    const dotted = lang === "fr" ? compact.replaceAll(",", ".") : compact.replace(/^-?[1-9]\d{0,2}(,\d{3})+(?!\d)/, (digits) => digits.replaceAll(",", ""));
    const decimal = String.raw`([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)`;
    const [, top, bottom = 1, percent] = dotted.match(new RegExp(String.raw`^${decimal}(?:\s*/\s*${decimal})?\s*(%)?$`, "i")) ?? [];
    return percent ? Number((top / bottom / 100).toPrecision(15)) : top / bottom;
  }

  function stored(number, answer) {
    const [status, html, quotes] = LESSON.messages[number];
    return { status, html: html + (quotes ? paragraph(answer, "pre") : "") };
  }

  function lookedUp(draw, number) {
    const ranges = Number.isInteger(number) ? draw.whole : draw.other;
    return stored((ranges.findLast(([least]) => least <= number) ?? ranges[0])[1], number);
  }

  /** Check boxes as one field, whose value is the ticked letters: "ac". */
  function asOneField(boxes) {
    return {
      get value() {
        return boxes.filter((box) => box.checked).map((box) => box.value).join("");
      },
      set value(letters) {
        for (const box of boxes) box.checked = letters.includes(box.value);
      },
    };
  }

  function setUp(exercise, position, restoring) {
    const { name } = exercise.dataset;
    const { role, runs, draws } = LESSON.questions[name];
    const draw = draws[position];
    if (position || !restoring) exercise.innerHTML = draw.form;
    const form = exercise.firstElementChild;
    const [feedback, help, stop] = [".feedback", ".help", ".stop"].map((part) => form.querySelector(part));
    const field = draw.kind === "select_all" ? asOneField([...form.elements.answer]) : form.elements.answer;
    const record = `${LESSON.name}/${name}`;
    const remember = (changes) => memory.set(record, { ...memory.get(record), ...changes });
    const on = (button, action) => form.querySelector(`.${button}`)?.addEventListener("click", action);
    let busy = false;

    function show({ status, html }, place = feedback) {
      place.dataset.status = status ?? "";
      place.innerHTML = html + (status === "right" || (status && role === "prediction") ? draw.explanation : "");
      markOverflows(place);
    }

    async function inPython(request) {
      show({ html: paragraph(SAY.loading) });
      try {
        await (keys ??= loadScript(LESSON.python));
      } catch {
        keys = null;
        return { html: paragraph(SAY.failed) };
      }
      const result = await Python.run({ ...request, ...KEYS, name, lang }, () => {
        show({ html: paragraph(SAY.running) });
        if (stop) stop.hidden = false;
      });
      if (stop) stop.hidden = true;
      return typeof result === "string" ? { html: paragraph(SAY[result]) } : result;
    }

    async function verdict(answer) {
      if (draw.kind === "choice") return answer ? stored(draw.options[answer], answer) : { html: paragraph(SAY.pick) };
      if (draw.kind === "select_all") return answer ? stored(draw.verdicts[answer], answer) : { html: paragraph(SAY.pick) };
      if (draw.kind === "code") return inPython({ code: answer, seed: draw.seed, known: draw.known });
      let number = numberIn(answer);
      // A calculation, as a notebook would take it.
      if (Number.isNaN(number) && /[-+*/(]/.test(answer) && !obstacle) {
        const result = await inPython({ expression: answer });
        if (result.html) return result;
        number = result.number;
      }
      return Number.isFinite(number) ? lookedUp(draw, number) : { html: paragraph(SAY.type_number) };
    }

    const waiting = [...document.querySelectorAll(`.waiting[data-for="${name}"]`)];
    const readOn = document.querySelector(`.read-on[data-for="${name}"]`);

    function reveal() {
      for (const part of waiting) part.classList.remove("waiting");
      readOn?.remove();
      remember({ revealed: true });
    }

    async function submit() {
      if (busy) return;
      busy = true;
      const result = await verdict(field.value);
      busy = false;
      if (result.status && result.status !== "unanswered") reveal();
      if (role === "prediction" && result.status) {
        remember({ made: true });
        if (!waiting.length) return show(result);
        show({ html: paragraph(SAY.predicted) });
        return show(result, waiting.at(-1).lastElementChild); // after the experiment
      }
      show(result);
      if (result.status !== "right") return;
      remember({ solved: true });
      exercise.classList.add("solved");
      showProgress();
    }

    function add(html) {
      help.insertAdjacentHTML("beforeend", `<div>${html}</div>`);
      markOverflows(help);
    }

    const saved = memory.get(record) ?? {};
    if (restoring && typeof saved.answer === "string" && (saved.draw ?? 0) === position) field.value = saved.answer;
    exercise.classList.toggle("solved", Boolean(saved.solved));
    if (restoring && saved.made && field.value) submit();
    if (saved.revealed || waiting.some((part) => part.contains(document.getElementById(location.hash.slice(1))))) reveal();
    readOn?.addEventListener("click", reveal);

    form.addEventListener("input", () => remember({ answer: field.value, draw: position }));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (form.querySelector(".primary")) submit();
    });
    const hints = [...draw.hints];
    on("hint", ({ target }) => {
      add(hints.shift());
      target.disabled = !hints.length;
    });
    on("solution", ({ target }) => {
      add(draw.solution + draw.explanation);
      reveal();
      target.disabled = true;
    });
    on("stop", Python.stop);
    on("again", () => {
      const next = (position + 1) % draws.length;
      remember({ answer: "", draw: next });
      setUp(exercise, next, false);
      markOverflows(exercise);
      exercise.querySelector("[name=answer]").focus();
    });
    if (draw.kind !== "code") return;

    editor(field);
    on("reset", () => {
      field.select();
      field.focus();
      document.execCommand("insertText", false, field.defaultValue); // which Ctrl+Z can undo
    });
    if (runs && obstacle) {
      form.querySelector(".check").remove();
      Object.assign(form.querySelector(".aside"), { className: "aside limit", textContent: obstacle });
    } else if (runs) {
      field.addEventListener("input", Python.start, { once: true });
    }
  }

  for (const exercise of document.querySelectorAll(".exercise")) {
    const { name } = exercise.dataset;
    const last = memory.get(`${LESSON.name}/${name}`)?.draw;
    setUp(exercise, LESSON.questions[name].draws[last] ? last : 0, true);
  }
})();

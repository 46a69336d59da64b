// Sends each key or click to Python, and shows the HTML that comes back.
const desk = document.getElementById("desk");
const find = (selector) => desk.querySelector(selector);
let queue = Promise.resolve();
let waiting = 0;

// Keys typed ahead are played in order, each on the screen that the last one left.
function enqueue(job) {
  desk.ariaBusy = ++waiting > 0;
  queue = queue
    .then(job)
    .catch(() => (find("#trouble").textContent = desk.dataset.lost))
    .then(() => (desk.ariaBusy = --waiting > 0));
}

async function send(request) {
  const response = await fetch(".", {
    method: "POST",
    headers: { "X-XSRFToken": desk.dataset.xsrf },
    body: JSON.stringify({ ...JSON.parse(find("#screen").dataset.state), ...request }),
  });
  const { html, trouble } = await response.json();
  if (!html) return (find("#trouble").textContent = trouble);
  const [card, ...scrolled] = [find("article").dataset.card, ...panes().map((pane) => pane.scrollTop)];
  desk.innerHTML = html;
  const kept = find("article").dataset.card === card ? scrolled : scrolled.slice(0, 1);
  kept.forEach((top, index) => (panes()[index].scrollTop = top));
  if (kept !== scrolled) scrollTo(0, 0);
  find("article").focus({ preventScroll: true });
  const refused = find("dialog[data-refused]");
  if (refused) openDialog(refused);
}

function openDialog(dialog) {
  dialog.showModal();
  const field = dialog.querySelector("[aria-invalid]") ?? dialog.querySelector("input");
  field.focus();
  field.select();
}

const panes = () => ["nav", "article", "aside"].map(find);

function activate(control) {
  if (control.matches("a")) return window.open(control.href);
  if (control.matches("[data-opens]")) return openDialog(control.nextElementSibling);
  const form = control.matches("form") && { form: Object.fromEntries(new FormData(control)) };
  return send({ ...JSON.parse(control.dataset.request), ...form });
}

function press(key, digit) {
  const dialog = find("dialog[open]");
  if (!dialog) {
    const control = find(`[data-key="${CSS.escape(digit ?? key)}"]`);
    return control && activate(control);
  }
  if (key === "Enter") return activate(dialog.firstElementChild);
  if (key === "Escape") return dialog.close();
  const input = document.activeElement;
  if (key === "Tab") {
    const inputs = [...dialog.querySelectorAll("input:not([type=hidden])")];
    inputs[inputs.indexOf(input) + 1]?.focus();
    return document.activeElement.select();
  }
  if (key.length === 1) input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
}

addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !find("dialog[open]");
  if (!isUndo && (event.ctrlKey || event.metaKey || event.altKey)) return;
  const key = isUndo ? "u" : event.key;
  // On a French keyboard, the digits need no Shift here.
  const digit = key === "/" ? undefined : event.code.match(/^Digit(\d)$/)?.[1];
  const isOurs = find(`[data-key="${CSS.escape(digit ?? key)}"]`) && !find("dialog[open]");
  const isOnControl = key === "Enter" && event.target.matches("a, button");
  const isTypedAhead = waiting && /^(.|Enter|Escape|Tab|Arrow(Left|Right))$/.test(key);
  if (!isTypedAhead && (!isOurs || isOnControl)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) enqueue(() => press(key, digit));
});

desk.addEventListener("click", (event) => {
  const control = event.target.closest("button");
  if (control) enqueue(() => control.isConnected && activate(control));
});
desk.addEventListener("submit", (event) => {
  event.preventDefault();
  enqueue(() => activate(event.target));
});
desk.addEventListener("close", () => find("article").focus({ preventScroll: true }), true);

setInterval(async () => {
  const news = await fetch("news").then((response) => response.json()).catch(() => null);
  find("#trouble").textContent = news?.trouble ?? desk.dataset.lost;
  if (news?.team === undefined) return;
  if (find("#team")) find("#team").innerHTML = news.team;
  else location.reload(); // the folder can be read at last
}, 2000);
find("article")?.focus();

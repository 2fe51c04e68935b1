// Chips and buttons become taps.

function tapChip(radio, value) {
  const { form } = radio;
  const key = radio.name.slice(2);
  const saw = shownValues(form)[key].value;
  const fields = { hand: form.elements.hand.value, [radio.name]: value, [`saw-${key}`]: saw };
  if (value !== saw) queue(form, form.getAttribute("action"), fields);
}

let lastChip = {};
on("click", ({ target, timeStamp }) => {
  if (!target.matches(".chip input")) return;
  const more = target.closest(".more");
  if (more) {
    more.open = false;
    labelMore(more);
    settle();
  }
  const again = lastChip.target === target && timeStamp - lastChip.timeStamp < 2 * SETTLE_MS;
  lastChip = { target, timeStamp };
  lastSubmit = {}; // with a chip between them, two presses of a button are no double tap
  if (!live || !("tap" in target.form.dataset) || !target.name.startsWith("n-")) return;
  // Trump is optional, so a deliberate second tap takes it off.
  const stands = shownValues(target.form)[target.name.slice(2)].value === target.value;
  tapChip(target, stands && !again && "clearable" in target.dataset ? "" : target.value);
});

// An arrow key would choose, and so send, every number on its way. Space, Enter or a digit chooses.
on("keydown", (event) => {
  const chips = event.target.closest?.(".chips");
  if (!chips || event.ctrlKey || event.metaKey || event.altKey) return;
  const radios = $$("[type=radio]", chips).filter((radio) => !radio.closest(".more:not([open])"));
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  const entered = event.key === "Enter" && event.target.matches("[type=radio]:not(:checked)");
  const typed = entered ? event.target : radios.find((radio) => radio.value === event.key);
  if (!step && !typed) return;
  event.preventDefault();
  (typed ?? radios.at((radios.indexOf(event.target) + step) % radios.length)).focus();
  typed?.click();
});

const BOUNCE_MS = 200; // two taps of Undo closer than this are one
let lastSubmit = {};
on("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  const question = submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) {
    event.stopPropagation();
    return event.preventDefault();
  }
  if (!live || !("tap" in form.dataset)) return remember("submitted", Date.now());
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const data = new FormData(form);
  const fields = Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key).join(" ")]));
  delete fields.csrfmiddlewaretoken;
  if (submitter?.name) fields[submitter.name] = submitter.value;
  for (const [key, { value }] of Object.entries(shownValues(form))) fields[`saw-${key}`] = value;
  const undoing = "undo" in form.dataset;
  if (undoing) {
    fields.saw = nextToUndo(form);
    document.body.classList.add("undoing");
    if (!fields.saw) return;
  }
  const same = (tap) =>
    tap.url === url && Object.entries(fields).every(([name, value]) => tap.fields[name] === value);
  const apart = timeStamp - lastSubmit.timeStamp;
  const double = lastSubmit.submitter === submitter && apart < (undoing ? BOUNCE_MS : SETTLE_MS);
  lastSubmit = { submitter, timeStamp };
  if (!double && !ahead().some(same)) queue(form, url, fields);
}, true);

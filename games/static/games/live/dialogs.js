// What opens over the table.

function closeDialog() {
  dialog.close();
  settle();
}

// An open dialog has an entry in the history, at the table's own address, so that Back closes it
// and a reload shows the table. With no dialog open, the page never rests on that entry.
function keepHistory() {
  const leaveEntry = () => history.state?.dialog && history.back();
  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    $("#dialog-body").replaceChildren(); // it may show cards
    if (!followRematch()) leaveEntry();
  });
  addEventListener("popstate", () => (dialog.open ? dialog.close() : leaveEntry()));
  addEventListener("pageshow", () => (dialog.open ? dialog.close() : leaveEntry()));
}

// The parts of a dialog that are marked `data-live` keep up with the table.
let dialogAskedAt = 0;
async function refreshDialog() {
  const parts = $$("[data-live]", dialog);
  const asking = ++dialogAskedAt;
  const answer = parts.length && (await ask(parts[0].dataset.live).catch(() => null));
  if (answer?.status !== 200) return;
  const next = parse(answer.text);
  while (fingers) await sleep(20);
  if (asking !== dialogAskedAt) return;
  for (const part of parts.filter((part) => part.isConnected)) {
    const controls = () => $$("a, button", part).map((control) => control.textContent).join();
    const was = controls();
    morph(part, next.getElementById(part.id));
    htmx.process(part);
    if (controls() !== was) settle();
  }
}

// Only dialogs need htmx, which is half of the page's weight, so it comes with the first touch.
let htmxLoading;
function loadHtmx() {
  const src = $("script", $("#htmx-script").content).getAttribute("src");
  return (htmxLoading ??= load("script", { src }).catch(() => (htmxLoading = null)));
}

on("click", async (event) => {
  const { target } = event;
  const link = target.closest("a[data-dialog]");
  if (link && live) {
    event.preventDefault();
    if (!(await loadHtmx())) return refuse(NOT_THROUGH);
    // A failure is told by the events below.
    htmx.ajax("GET", link.href, { source: "#dialog-body", target: "#dialog-body" }).catch(() => {});
  } else if (dialog?.contains(target) && target.closest("a[hx-boost=false]")) {
    event.preventDefault();
    location.replace(target.closest("a").href); // in place of the dialog's entry
  } else if (target === dialog || target.closest("[data-close]")) {
    dialog.close();
  } else if (target.matches("[data-copy]")) {
    target.previousElementSibling.select();
    // Plain HTTP has no clipboard API.
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
on("htmx:afterSwap", () => {
  if (!live) return;
  if (!dialog.open) {
    history.pushState({ dialog: true }, "");
    dialog.showModal();
  }
  settle(250);
  const error = $("[role=alert]", dialog);
  $("#dialog-title").focus();
  error ? error.scrollIntoView({ block: "center" }) : (dialog.scrollTop = 0);
});
for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(type, ({ detail: { xhr } }) => {
    const ours = xhr.status === 503 && xhr.getResponseHeader("X-Scorekeeper");
    const why = ours ? xhr.responseText : NOT_THROUGH;
    if (!dialog.open) return refuse(why);
    const line = say($(".stack", dialog), why);
    Object.assign(line, { className: "error", role: "alert" }).scrollIntoView();
  });
}
// In a correction, the tricks are shown against the bid as it is about to be saved.
on("change", ({ target }) => {
  if (!dialog?.contains(target)) return;
  $$(".stuck .error", dialog).forEach((error) => error.remove());
  const [, name] = target.name.match(/^bid-(n-\d+)$/) ?? [];
  for (const radio of name ? $$(`[name=${name}]`, dialog) : []) {
    radio.parentNode.classList.toggle("bid", radio.value === target.value);
    $("[data-bid]", radio.closest(".row")).textContent = target.value;
  }
});
on("done", () => {
  closeDialog();
  refresh();
});

// What opens over the table.

function closeDialog() {
  dialog.close();
  settle();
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
  } else if (target === dialog || target.closest("[data-close]")) {
    dialog.close();
  } else if (target.matches("[data-copy]")) {
    target.previousElementSibling.select();
    // Plain HTTP has no clipboard API.
    if (document.execCommand("copy")) target.textContent = "Copied";
  }
});
on("htmx:configRequest", ({ detail }) => ownCommands.add(detail.parameters.command));
on("htmx:afterSwap", () => {
  if (!dialog.open) dialog.showModal();
  settle(250);
  const error = $("[role=alert]", dialog);
  $("#dialog-title").focus();
  error ? error.scrollIntoView({ block: "center" }) : (dialog.scrollTop = 0);
});
for (const type of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  on(type, () => {
    if (!dialog.open) return refuse(NOT_THROUGH);
    const line = say($(".stack", dialog), NOT_THROUGH);
    Object.assign(line, { className: "error", role: "alert" }).scrollIntoView();
  });
}
on("done", () => {
  closeDialog();
  refresh();
});

// An ordinary page takes the rest along only on a phone that keeps score, or once did.

import { keysWith } from "../storage.js";

window.addEventListener("load", () => {
  const hasKept = ["kept", "waiting-"].some((prefix) => keysWith(prefix).length);
  if (document.body.dataset.keeper || hasKept) import("./pages.js").catch(() => {});
});

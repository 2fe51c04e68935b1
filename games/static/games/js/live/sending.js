// Taps wait in order until the server answers them.

/** @import { Answer } from "./requests.js" */
/** @import { Tap } from "./taps.js" */
import { find } from "../dom.js";
import { closeDialog } from "./dialog.js";
import { clearOldRefusals, refuse } from "./messages.js";
import { catchUp, look, refresh } from "./refresh.js";
import { connection, request } from "./requests.js";
import { addTap, removeTap, showTaps, showUntilPainted, waitingTaps } from "./taps.js";

const RETRY_MS = 1000;
const MOST_FAULTS = 3;

const live = find("#live");
let sending = false;
/** @type {(value?: never) => void} */
let endPause;

/** @type {(form: HTMLFormElement, url: string, fields: Tap["fields"]) => void} */
export function queueTap(form, url, fields) {
  addTap(form, url, fields);
  clearOldRefusals();
  if (form.closest("#dialog")) closeDialog();
  // With no turns to go by, a shared phone takes each tap for the end of one.
  if (live.dataset.showing && "covers" in form.dataset) look("");
  sendTaps();
  showTaps();
}

export function retryNow() {
  endPause?.();
}

export async function sendTaps() {
  if (sending) return retryNow();
  sending = true;
  let faults = 0;
  for (let [tap] = waitingTaps(); tap; [tap] = waitingTaps()) {
    const body = new URLSearchParams(tap.fields);
    const answer = await request(tap.url, { method: "POST", body });
    if (answer?.status === 500) faults++;
    // One tap that the server always fails on must not hold up all the others for ever.
    const givenUp = faults > MOST_FAULTS;
    connection.reachable = answer?.status < 500 || givenUp;
    connection.trouble = answer?.status === 503 ? answer.text : "";
    if (connection.reachable) {
      faults = 0;
      takeAnswer(tap, answer);
      showTaps();
    } else {
      showTaps();
      // The turn may have passed with that tap, and only the server can say so.
      if (live.dataset.showing) look("");
      await pause();
    }
  }
  sending = false;
}

/** @type {(tap: Tap, answer: Answer) => void} */
function takeAnswer(tap, answer) {
  removeTap(tap);
  if (answer.status >= 400) {
    refuse(answer.text, { slip: answer.status === 422 });
    refresh();
  } else if (tap.game === live.dataset.game) {
    const revision = Number(answer.headers.get("X-Revision"));
    showUntilPainted(tap, revision);
    catchUp(revision);
  }
}

function pause() {
  return new Promise((resolve) => {
    endPause = resolve;
    setTimeout(resolve, RETRY_MS);
  });
}

// Whether the game on the screen goes through the server, or is the phone's own for now.

import { find } from "../dom.js";
import { refuse } from "../live/messages.js";
import { connection, isAway } from "../live/requests.js";
import { unpaintedTaps, waitingTaps } from "../live/taps.js";
import { afterTaps } from "../sheet/taps.js";
import { keepTaps } from "./alone.js";
import { shown } from "./drawing.js";
import { PATIENCE_MS } from "./handing_in.js";
import { waitingFor } from "./store.js";

const live = find("#live");

/** Only a keeper's phone may keep a game to itself. */
export function mayKeep() {
  return Boolean(shown()?.viewer.keeper);
}

export function isWaiting() {
  return mayKeep() && Boolean(waitingFor(shown().base.game));
}

export function ownTaps() {
  return waitingTaps().filter((tap) => tap.game === live.dataset.game);
}

export function isSilent() {
  return !connection.reachable || Date.now() - connection.sentAt > PATIENCE_MS;
}

export function isAlone() {
  return mayKeep() && (isAway() || isSilent() || isWaiting());
}

/** What the server would show next depends on the taps that are still on their way to it. */
export async function tapsIn() {
  while (mayKeep() && !isAlone() && ownTaps().length) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Takes the game's taps out of the queue and onto the phone's own sheet. */
export function keepQueue() {
  if (!mayKeep()) return;
  const confirmed = unpaintedTaps().filter((tap) => tap.revision);
  keepTaps(afterTaps(shown().base, confirmed), (refusal) => refuse(refusal, { slip: true }));
}

// Set-up: tapped chips and typed names fill the seats in order.
"use strict";

for (const input of document.querySelectorAll("[name=time_zone]")) {
  input.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const form = document.getElementById("setup");
if (form) {
  const field = (name, index) => form.elements[`${name}-${index}`];
  const rows = [...form.querySelectorAll(".places > li")];
  const chips = [...form.querySelectorAll("[data-player]")];
  const dealers = [...form.elements.dealer];
  let dealerChosen = dealers.some((radio) => radio.checked);

  const seats = () =>
    rows
      .map((_, i) => ({
        name: field("name", i).value,
        player: field("player", i).value,
        away: field("away", i).checked,
        deals: dealers[i].checked,
      }))
      .filter((seat) => seat.name);

  function reseat(seated) {
    rows.forEach((row, i) => {
      const seat = seated[i] ?? { name: "", player: "", away: false, deals: false };
      // A question or a complaint was about the name that stood in this row.
      if (field("name", i).value !== seat.name) forgetQuestion(row, i);
      field("name", i).value = seat.name;
      field("name", i).readOnly = seat.player === "computer";
      field("player", i).value = seat.player;
      field("away", i).checked = !!seat.away;
      dealers[i].checked = !!seat.deals;
    });
    dealerChosen &&= seated.some((seat) => seat.deals);
    show();
  }

  function forgetQuestion(row, i) {
    row.querySelectorAll(":scope > :not(.seat)").forEach((node) => node.remove());
    field("name", i).removeAttribute("aria-invalid");
    field("name", i).removeAttribute("aria-describedby");
  }

  function show() {
    const seated = seats();
    for (const chip of chips.filter((chip) => chip.dataset.player !== "computer")) {
      chip.ariaPressed = seated.some((seat) => seat.player === chip.dataset.player);
    }
    rows.forEach((_, i) => {
      const name = field("name", i).value;
      const away = field("away", i);
      away.parentNode.hidden = !name || field("player", i).value === "computer";
      away.nextSibling.textContent = name;
      // Until someone chooses, the last player deals, so that the first bids first.
      if (name && !dealerChosen) dealers[i].checked = true;
    });
    for (const option of form.querySelectorAll("[data-fewest]")) {
      option.hidden = Math.max(seated.length, 2) < option.dataset.fewest;
    }
    for (const line of document.querySelectorAll("[data-rules]")) {
      line.textContent = rulesInForce(line.dataset.rules).join(" · ") || line.dataset.none;
    }
  }

  // Those of a game against the computer, if one is named, and otherwise those of this table.
  function rulesInForce(solo) {
    const { kind, ending, sizes, scoring } = form.elements;
    const game = solo || kind.value;
    const rules = [...form.querySelectorAll(`.check.for-${game}:has(:checked)`)]
      .filter((option) => (solo ? option.dataset.fewest <= 4 : !option.hidden))
      .map((option) => option.querySelector("b").textContent);
    if (game !== "oh-shit") return rules;
    const listed = form.querySelector(`p[data-ending="${ending.value}"]`)?.textContent;
    const hands = solo && (listed ?? `Hands: ${sizes.value}`);
    const scored = scoring.selectedIndex > 0 && scoring.selectedOptions[0].textContent;
    return [hands, ...rules, scored].filter(Boolean);
  }

  form.addEventListener("click", ({ target }) => {
    const chip = target.closest("[data-player]");
    const remove = target.closest("[data-remove]");
    if (target.name === "dealer") dealerChosen = true;
    if (remove) {
      field("name", rows.indexOf(remove.closest("li"))).value = "";
      reseat(seats());
    } else if (chip?.ariaPressed === "true") {
      reseat(seats().filter((seat) => seat.player !== chip.dataset.player));
    } else if (chip) {
      const { player } = chip.dataset;
      reseat([...seats(), { name: player === "computer" ? "Computer" : chip.textContent, player }]);
    }
  });

  form.addEventListener("input", ({ target }) => {
    const [name, i] = target.name.split("-");
    if (name === "name") field("player", i).value = "";
    show();
  });

  // Enter moves on to the next name; on an empty row it starts the game.
  form.addEventListener("keydown", (event) => {
    const [name, i] = (event.target.name ?? "").split("-");
    const next = name === "name" && field("name", +i + 1);
    if (event.key === "Enter" && next && event.target.value) {
      event.preventDefault();
      next.focus();
    }
  });

  // Enter in this name deals against the computer, rather than starting the table's game.
  document.getElementById("solo").addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    document.querySelector(`[name=solo][value="${form.elements.kind.value}"]`).click();
  });

  // Back can bring the page up as it was left, and its command has been used.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) form.elements.command.value = crypto.getRandomValues(new Uint32Array(4)).join("-");
  });

  form.classList.add("ready");
  show();
  document.querySelector("#solo-game .error")?.scrollIntoView({ block: "center" });
  document.querySelector("[aria-invalid=true]")?.focus();
}

// On the home screen the app has no address bar, and a link may name last week's address.
document.getElementById("open-link")?.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(event.target.elements.pasted.value.match(/\/[kwjsr]\/[\w-]+(?=\s*$)/)[0]);
});

// The table ignores a double tap's second half, even though it lands on a new page.
addEventListener("submit", () => {
  try {
    localStorage.submitted = Date.now();
  } catch {
    // Storage is switched off.
  }
});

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
    form.querySelector("[data-option=must-trump]").hidden = seated.length < 5;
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

  form.classList.add("ready");
  show();
  document.querySelector("[aria-invalid=true]")?.focus();
}

// On the home screen the app has no address bar, and a link may name last week's address.
document.getElementById("open-link")?.addEventListener("submit", (event) => {
  event.preventDefault();
  location.assign(event.target.elements.pasted.value.match(/\/[kwjsr]\/[\w-]+(?=\s*$)/)[0]);
});

// The table ignores a double tap's second half, even though it lands on a new page.
addEventListener("submit", () => (sessionStorage.submitted = Date.now()));

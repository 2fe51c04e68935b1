// Draws a poster of games/screens/posters.py: a slip of paper on the felt.

/** @typedef {{ label: string, name: string, figure: string, first: boolean }} Row */

/**
 * @typedef {object} Poster
 * @property {string} group
 * @property {string} about
 * @property {string} headline
 * @property {string} medal
 * @property {Row[]} rows
 * @property {string[]} remarks
 */

/** @typedef {CanvasRenderingContext2D} Pen */

const WIDTH = 1080;
const MARGIN = 80;
const ROW = 104;
// Chinese and Japanese have no spaces, and may break after any letter.
const WORDS = /[^\s\u3000-\u9fff]+\s*|\S\s*/gu;
// The light palette, whatever the phone's: a picture is seen on other phones.
const FELT = "#1e4a3b";
const ON_FELT = "#fbf5e6";
const SOFT_ON_FELT = "#c5d8c9";
const GOLD = "#e9b949";
const INK = "#2a2118";

/** @type {(poster: Poster) => HTMLCanvasElement} */
export function drawPoster(poster) {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  // Once to learn its height, and again in the middle of a canvas that is at least square.
  const height = drawAll(pen, poster, 0);
  canvas.width = WIDTH;
  canvas.height = Math.max(WIDTH, height + 2 * MARGIN);
  drawFelt(pen);
  drawAll(pen, poster, (canvas.height - height) / 2);
  return canvas;
}

/** Returns how far down it came. @type {(pen: Pen, poster: Poster, top: number) => number} */
function drawAll(pen, { group, about, headline, medal, rows, remarks }, top) {
  let y = drawLines(pen, group, top, font(48, "serif"), ON_FELT);
  y = drawLines(pen, about, y, font(36, "plain"), SOFT_ON_FELT) + 36;
  if (medal) y = drawMedal(pen, medal, y) + 28;
  y = drawLines(pen, headline, y, font(headline.length > 40 ? 60 : 84, "serif"), GOLD) + 36;
  for (const row of rows) y = drawRow(pen, row, y);
  y += rows.length ? 20 : 0;
  for (const remark of remarks) {
    y = drawLines(pen, remark, y + 16, font(rows.length ? 38 : 48, "plain"), ON_FELT);
  }
  return drawLines(pen, "♠\ufe0e  ♥\ufe0e  ♣\ufe0e  ♦\ufe0e", y + 36, font(36, "plain"), GOLD);
}

/** @type {(size: number, kind: "serif" | "plain" | "bold") => { size: number, css: string }} */
function font(size, kind) {
  const page = getComputedStyle(document.body);
  const family = kind === "serif" ? page.getPropertyValue("--serif") : page.fontFamily;
  return { size, css: `${kind === "plain" ? 400 : 700} ${size}px ${family}` };
}

/** @param {Pen} pen */
function drawFelt(pen) {
  const { width, height } = pen.canvas;
  const light = pen.createRadialGradient(width / 2, height / 4, 0, width / 2, height / 4, height);
  light.addColorStop(0, "#2a614d");
  light.addColorStop(1, FELT);
  pen.fillStyle = light;
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { strokeStyle: GOLD, lineWidth: 3 });
  pen.strokeRect(28, 28, width - 56, height - 56);
}

/** Centred, and broken between words. A word that is too long is squeezed, never cut. */
function drawLines(pen, text, top, { size, css }, colour) {
  const room = WIDTH - 2 * MARGIN;
  Object.assign(pen, { font: css, fillStyle: colour, textAlign: "center", textBaseline: "middle" });
  const lines = [];
  for (const word of text.match(WORDS) ?? []) {
    const longer = (lines.at(-1) ?? "") + word;
    const fits = lines.length && pen.measureText(longer.trim()).width <= room;
    if (fits) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  const height = size * 1.3;
  for (const [index, line] of lines.entries()) {
    pen.fillText(line.trim(), WIDTH / 2, top + (index + 0.5) * height, room);
  }
  return top + lines.length * height;
}

/** @type {(pen: Pen, figure: string, top: number) => number} */
function drawMedal(pen, figure, top) {
  const radius = 110;
  for (const [inset, colour] of [
    [0, "#c8901c"],
    [9, "#f8dc8c"],
    [16, GOLD],
  ]) {
    pen.beginPath();
    pen.arc(WIDTH / 2, top + radius, radius - inset, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }
  Object.assign(pen, { font: font(96, "bold").css, fillStyle: INK, textAlign: "center" });
  pen.fillText(figure, WIDTH / 2, top + radius + 4, 1.5 * radius);
  return top + 2 * radius;
}

/** @type {(pen: Pen, row: Row, top: number) => number} */
function drawRow(pen, { label, name, figure, first }, top) {
  const [left, right, middle] = [MARGIN + 32, WIDTH - MARGIN - 32, top + ROW / 2];
  pen.fillStyle = first ? "#fbe5a8" : "#fffaf0";
  pen.fillRect(MARGIN, top, WIDTH - 2 * MARGIN, ROW);
  pen.fillStyle = "#e0d3b8";
  pen.fillRect(MARGIN, top + ROW - 2, WIDTH - 2 * MARGIN, 2);
  Object.assign(pen, { font: font(36, "plain").css, fillStyle: "#675a48", textAlign: "left" });
  pen.fillText(label, left, middle);
  Object.assign(pen, { font: font(54, "bold").css, fillStyle: INK, textAlign: "right" });
  pen.fillText(figure, right, middle);
  const [start, end] = [left + (label ? 116 : 0), right - pen.measureText(figure).width - 32];
  Object.assign(pen, { font: font(name.length > 22 ? 38 : 52, "serif").css, textAlign: "left" });
  // Isolated, so that it runs in its own direction.
  pen.fillText(`\u2068${name}\u2069`, start, middle, end - start);
  return top + ROW;
}

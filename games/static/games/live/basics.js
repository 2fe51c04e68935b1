// What the parts of the live page share. games/bundles.py joins them into one script.
"use strict";

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const on = (type, listener, options) => document.addEventListener(type, listener, options);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const live = $("#live");
const dialog = $("#dialog");
const SETTLE_MS = 450;
const NOT_THROUGH = "That didn’t get through. Try again in a moment.";

// Storage can be switched off; the page then remembers for as long as it is open.
const remembered = {};
function recall(key, otherwise) {
  try {
    return JSON.parse(remembered[key] ?? localStorage[key]);
  } catch {
    return otherwise;
  }
}
function remember(key, value) {
  try {
    localStorage[key] = JSON.stringify(value);
  } catch {
    remembered[key] = JSON.stringify(value);
  }
}

async function ask(url, options = {}) {
  const headers = { "X-Live": "1", "X-CSRFToken": document.body.dataset.csrf };
  const response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(10000) });
  // A tunnel or a Wi-Fi login page may answer in the app's place.
  if (!response.headers.has("X-Scorekeeper")) throw new Error("not the app");
  return { status: response.status, headers: response.headers, text: await response.text() };
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const load = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror }));
  });

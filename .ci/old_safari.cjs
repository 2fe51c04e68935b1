// Fails on a feature that Safari 15.4 lacks, by MDN's tables. Features are found by name alone, so
// one that shares its name with an older one gets through.

const { readdirSync, readFileSync } = require("node:fs");
const { api, css, javascript } = require("@mdn/browser-compat-data");

const OLDEST = 15.4;
// The pages do without these.
const OPTIONAL = new Set([
  ...["container", "container-type", "cqh"], // the pad's spare room is clipped instead
  ...["overscroll-behavior", "overscroll-behavior-y", "forced-color-adjust", "resize", "vertical"],
]);

function has(feature) {
  const since = [feature.__compat?.support.safari_ios ?? []].flat();
  return since.some((one) => Number.parseFloat(`${one.version_added}`.replace("≤", "")) <= OLDEST);
}

/** The names that only features newer than that have, among these and their parts. */
function lacking(...groups) {
  const all = groups.flatMap(Object.entries);
  const parts = all.flatMap(([, feature]) => Object.entries(feature));
  const named = [...all, ...parts].map(([name, one]) => [name.replace("_static", ""), has(one)]);
  const old = new Set(named.filter(([, there]) => there).map(([name]) => name));
  return new Set(named.map(([name]) => name).filter((name) => !old.has(name)));
}

const inScripts = lacking(api, javascript.builtins, javascript.builtins.Intl);
const inStyles = lacking(css.properties, css.selectors, css.types, css["at-rules"]);

function faultsOfScript(source, ownNames) {
  // A call after `?.` is on something that may be absent.
  const calls = source.matchAll(/(?:new |(?<!\?)\.)(\w+)\(/g);
  const statics = source.matchAll(/\b([A-Z]\w+)\.(\w+)/g);
  const newer = ([, owner, name]) => {
    const feature = api[owner]?.[`${name}_static`] ?? javascript.builtins[owner]?.[name];
    return feature && !has(feature);
  };
  return [
    ...[...calls].map(([, name]) => name).filter((n) => inScripts.has(n) && !ownNames.has(n)),
    ...[...statics].filter(newer).map(([whole]) => whole),
    ...(source.match(/\(\?<[=!]|static \{|new FormData\(\w+,/g) ?? []),
  ];
}

function faultsOfStyle(source) {
  const words = source.matchAll(/(?:^ *|[:@] ?)([a-z][a-z-]+)(?![\w-])|([a-z-]+)\(/gm);
  const names = [...words].map((found) => found[1] ?? found[2]);
  const units = source.match(/(?<=\d)(cq[a-z]+|r?lh)\b/g) ?? [];
  const syntax = source.match(/&|@media[^{]*[<>]|overflow[a-z-]*: clip/g) ?? [];
  return [...names.filter((name) => inStyles.has(name)), ...units, ...syntax];
}

const sources = readdirSync("games/static", { recursive: true })
  .filter((file) => /\.(js|css)$/.test(file))
  .map((file) => [file, readFileSync(`games/static/${file}`, "utf8")])
  .map(([file, source]) => [file, source.replace(/\/\*.*?\*\/|^ *\/\/[^\n]*/gms, "")]);
const definitions = /(?:function |^ +(?:async )?)(\w+)(?:\(.*\) \{|: \()/gm;
const ownNames = new Set(
  sources.flatMap(([, source]) => [...source.matchAll(definitions)].map(([, name]) => name)),
);

for (const [file, source] of sources) {
  const faults = file.endsWith(".js") ? faultsOfScript(source, ownNames) : faultsOfStyle(source);
  for (const fault of new Set(faults).values()) {
    if (OPTIONAL.has(fault)) continue;
    console.error(`${file}: Safari ${OLDEST} lacks ${fault}`);
    process.exitCode = 1;
  }
}

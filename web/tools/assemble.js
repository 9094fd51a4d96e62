// assemble.js FOLDER: adds the page and its service worker to the WebAssembly modules in FOLDER. `web/build` runs it.

import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const WEB = fileURLToPath(new URL("..", import.meta.url));
const SERVED = /(?<!tsconfig|head)\.(html|css|js|json|svg|png)$/;
const APART = /^(service|site|tools)\//;
const SERVICE = "service.js";

/** @param {string | Buffer} contents */
const hash = (contents) => `sha256-${createHash("sha256").update(contents).digest("base64")}`;

/** @param {string} folder */
export const filesIn = (folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(join(folder, name)).isFile());

/** @param {string} site */
async function listRoutes(site) {
  /** @type {Record<string, string>} */
  const moduleOfRoute = {};
  for (const file of readdirSync(site).filter((name) => name.endsWith("_bg.wasm"))) {
    const name = file.replace("_bg.wasm", "");
    const solver = await import(pathToFileURL(resolve(site, `${name}.js`)).href);
    solver.initSync({ module: readFileSync(join(site, file)) });
    for (const route of solver.routes()) moduleOfRoute[route] = name;
  }
  writeFileSync(join(site, "routes.js"), `export const MODULE_OF_ROUTE = ${JSON.stringify(moduleOfRoute, null, 2)};\n`);
}

/** @param {string} site */
function copyPage(site) {
  // The site's own engine takes the place of the server's.
  for (const folder of [WEB, join(WEB, "site")]) {
    for (const name of filesIn(folder).filter((name) => SERVED.test(name) && !APART.test(name))) cpSync(join(folder, name), join(site, name));
  }
  const page = readFileSync(join(site, "index.html"), "utf8");
  writeFileSync(join(site, "index.html"), page.replace("  <title>", `${readFileSync(join(WEB, "site", "head.html"))}  <title>`));
  copyFileSync(join(WEB, "..", "NOTICE"), join(site, "NOTICE.txt"));
}

/**
 * Writes the service worker for the files as they now are. Any change to one of them makes it a new version.
 * @param {string} site
 */
export function seal(site) {
  const names = filesIn(site).filter((name) => name !== SERVICE).sort();
  const files = JSON.stringify(Object.fromEntries(names.map((name) => [name, hash(readFileSync(join(site, name)))])), null, 2);
  const code = readFileSync(join(WEB, "service", SERVICE), "utf8");
  writeFileSync(join(site, SERVICE), `const VERSION = "${hash(files + code)}";\nconst FILES = ${files};\n\n${code}`);
}

if (resolve(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const site = process.argv[2];
  await listRoutes(site);
  copyPage(site);
  seal(site);
}

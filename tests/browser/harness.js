// Runs `solve`, and opens what it draws in Chromium. `.ci/browser` sets SOLVE and CHROMIUM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 375, height: 720 } };

const folder = mkdtempSync(join(tmpdir(), "solve-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function solve(args, keys) {
  const input = Object.entries(keys).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return execFileSync(process.env.SOLVE, args, { input: input.join(""), encoding: "utf8", stdio: "pipe" });
}

// The rows of a case's result. This is the plain solver, which knows nothing of steps.
export const result = (keys) => JSON.parse(solve(["-", "--format", "json"], keys)).result;

export const draw = (keys, format = "html") => solve(["show", "-", "--format", format], keys);

// Gives `check` the document in a tab of its own, and fails on any error or request.
export async function visit(text, check, { hash = "", extension = "html", ...options } = {}) {
  const file = join(folder, `case.${extension}`);
  writeFileSync(file, text);
  const [address, page, faults] = [pathToFileURL(file).href, await browser.newPage(options), []];
  page.setDefaultTimeout(20_000);
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(address + hash);
    await check(page);
    assert.deepEqual(faults, []);
  } finally {
    await page.close();
  }
}

// Puts the slider at a position, which may lie between two steps.
export const scrub = (page, position) =>
  page.evaluate((value) => {
    const slider = Object.assign(document.getElementById("scrub"), { step: "any", value });
    slider.dispatchEvent(new Event("input"));
  }, position);

// Waits until the player has come to rest at a step.
export const settled = (page, step) =>
  page.waitForFunction(
    (step) => document.getElementById("scrub").valueAsNumber === step && (location.hash || "#step-0") === `#step-${step}`,
    step,
  );

// The tiles or stickers of the flat figure, each with the place of its centre on the screen.
export const flatCells = (page) =>
  page.$$eval("#figure .cells rect", (squares) =>
    squares.map((square) => {
      const { x, y, width, height } = square.getBoundingClientRect();
      const text = [...square.nextSibling.childNodes].map((part) => part.textContent).join("^");
      return { x: x + width / 2, y: y + height / 2, text, fill: getComputedStyle(square).fill };
    }),
  );

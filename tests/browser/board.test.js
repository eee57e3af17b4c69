// A board's page shows the solver's state at every step, and its tiles slide to their places.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, draw, flatCells, result, scrub, settled, visit } from "./harness.js";

// It is full, so that the start shows where every cell is.
const board = [
  [2, 2, 2, 2],
  [4, 8, 8, 16],
  [2 ** 40, 2 ** 40, 4, 4],
  [2, 1024, 2, 2],
];
const keys = "LLDRUULD";
const html = draw({ board, direction: keys });
const states = [board, ...[...keys].map((_, at) => result({ board, direction: keys.slice(0, at + 1) }))];

const value = ({ text }) => (text.startsWith("2^") ? 2 ** text.slice(2) : Number(text));

async function checkSteps(page) {
  const places = (await flatCells(page)).sort((a, b) => Math.round(a.y - b.y) || a.x - b.x);
  // For each cell, the tiles that lie on it.
  const piles = async () => {
    const tiles = await flatCells(page);
    return places.map(({ x, y }) => tiles.filter((tile) => Math.hypot(tile.x - x, tile.y - y) < 10).map(value));
  };
  for (const [step, state] of states.entries()) {
    if (step > 0) {
      // The slide is all but over, and no tile has merged yet.
      await scrub(page, step - 0.3);
      const slid = await piles();
      const sums = slid.map((pile) => pile.reduce((a, b) => a + b, 0));
      assert.deepEqual(sums, state.flat(), `the slide to step ${step}`);
      assert.equal(slid.flat().length, states[step - 1].flat().filter(Boolean).length);
      await scrub(page, step - 1);
      await page.keyboard.press("ArrowRight");
      await settled(page, step);
    }
    assert.deepEqual(await piles(), state.flat().map((tile) => (tile ? [tile] : [])), `step ${step}`);
  }
}

test("tiles slide and merge into the solver's states", () => visit(html, checkSteps));

test("the same holds on a phone", () => visit(html, checkSteps, PHONE));

test("the check fails a page whose tiles slide the wrong way", async () => {
  const backwards = html.replace("${x * slid}", "${-x * slid}");
  await assert.rejects(visit(backwards, checkSteps), /the slide to step 1/);
});

// The controls, the reader's settings, and users' text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, draw, scrub, settled, visit } from "./harness.js";

const html = draw({ cube: "solved", moves: "R U // pair\n(F D)2" });
const position = (page) => page.$eval("#scrub", (slider) => slider.valueAsNumber);

test("it plays to the end, pauses at a step, and plays again from the start", () =>
  visit(html, async (page) => {
    await page.getByRole("button", { name: "Play" }).click();
    await page.waitForFunction(() => document.getElementById("scrub").valueAsNumber % 1 > 0);
    await page.getByRole("button", { name: "Pause" }).click();
    await page.waitForURL(/#step-/);
    const paused = await position(page);
    await page.waitForTimeout(1500);
    assert.ok(paused < 6 && Number.isInteger(paused));
    assert.equal(await position(page), paused);
    await page.keyboard.press("Space");
    await settled(page, 6);
    await page.getByRole("button", { name: "Play" }).click();
    assert.ok((await position(page)) < 2);
  }));

test("keys step, play and turn the view", () =>
  visit(html, async (page) => {
    for (const [key, step] of [["End", 6], ["ArrowRight", 6], ["ArrowLeft", 5], ["Home", 0], ["Space", 6]]) {
      await page.keyboard.press(key);
      await settled(page, step);
    }
    await page.focus("#scrub");
    await page.keyboard.press("ArrowDown");
    await settled(page, 5);
    const place = () => page.locator(".wall").first().boundingBox();
    const before = await place();
    await page.keyboard.press("Shift+ArrowLeft");
    assert.notDeepEqual(await place(), before);
    assert.equal(await position(page), 5);
  }));

test("the slider follows a pointer through a move, and settles on a step", () =>
  visit(html, async (page) => {
    const { x, y, width, height } = await page.locator("#scrub").boundingBox();
    await page.mouse.move(x + 8, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.45, y + height / 2, { steps: 4 });
    assert.ok(Math.abs((await position(page)) - 2.7) < 0.1);
    await page.mouse.up();
    await settled(page, 3);
  }));

test("a link points to a step", () =>
  visit(
    html,
    async (page) => {
      assert.equal(await page.innerText("#caption"), "2. U pair");
      await page.getByRole("link", { name: "D" }).click();
      await settled(page, 4);
      await page.evaluate(() => (location.hash = "#step-999"));
      await settled(page, 6);
    },
    { hash: "#step-2" },
  ));

test("with reduced motion nothing is ever between two steps", () =>
  visit(
    html,
    async (page) => {
      const atOnce = await page.evaluate(() => {
        document.getElementById("next").click();
        return document.getElementById("scrub").valueAsNumber;
      });
      assert.equal(atOnce, 1);
      await scrub(page, 2.4);
      assert.equal(await position(page), 2);
    },
    { reducedMotion: "reduce" },
  ));

test("it follows a dark setting", async () => {
  for (const [colorScheme, isDark] of [["light", false], ["dark", true]]) {
    const check = async (page) => {
      const colour = await page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
      assert.equal(colour.match(/\d+/)[0] < 128, isDark);
    };
    await visit(html, check, { colorScheme });
  }
});

test("without scripts it shows the start, the moves and the result", () =>
  visit(
    draw({ board: [[2, 2], [0, 0]], direction: "L D" }),
    async (page) => {
      for (const name of ["at the start. Rows: 2 2, 0 0", "after move 2, Down. Rows: 0 0, 4 0"]) {
        const picture = page.getByRole("img", { name });
        const drawn = await picture.evaluate((svg) =>
          [...svg.querySelectorAll("use[x]")].map((use) => document.querySelector(use.href.baseVal).textContent),
        );
        assert.equal(drawn.filter(Boolean).join(), name.match(/Rows.*/)[0].match(/[1-9]/g).join());
      }
      assert.equal(await page.innerText("#moves"), "L D");
      assert.equal(await page.getByRole("button").count(), 0);
    },
    { javaScriptEnabled: false },
  ));

test("a cube with no moves is shown", () =>
  visit(draw({ cube: "solved", moves: "// nothing" }), async (page) => {
    for (const key of ["Space", "ArrowRight", "End"]) await page.keyboard.press(key);
    assert.equal(await page.innerText("#caption"), "Start nothing");
  }));

const markup = `</script><script>alert(1)</script><!-- "a" & <img src=x> ${"W".repeat(90)} ${"漢字".repeat(30)}`;
const awkward = { description: markup, cube: "solved", moves: `R // ${markup}` };

test("users' text stays text, and fits a phone", () =>
  visit(
    draw(awkward),
    async (page) => {
      assert.equal(await page.innerText("h1"), markup);
      assert.equal(await page.innerText("#caption"), `1. R ${markup}`);
      assert.equal(await page.innerText("#moves"), awkward.moves);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    },
    { ...PHONE, hash: "#step-1" },
  ));

test("so it does in a picture", () =>
  visit(
    draw(awkward, "svg"),
    async (page) => {
      assert.equal(await page.title(), markup);
      const { width } = await page.locator(":root").boundingBox();
      const ends = await page.$$eval("text", (all) => all.map((text) => text.getBoundingClientRect().right));
      assert.ok(ends.length > 108 && Math.max(...ends) < width);
    },
    { extension: "svg" },
  ));

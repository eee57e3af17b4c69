// The controls. All that is on screen follows from `position`: 3 is the state after the third move,
// and 2.5 is half way through that move.

const data = JSON.parse(byId("data").textContent);
const last = data.steps.length - 1;
const captions = [...byId("steps").children];
const [scrub, moves] = [byId("scrub"), byId("moves")];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

// In milliseconds: a quarter turn or a slide, and the rest between two moves while playing.
const MOVE = 520;
const REST = 320;

let [position, target, isPlaying] = [0, 0, false];
let [frame, timer, announced] = [];

byId("stills").remove();
byId("steps").remove();
byId("player").hidden = false;
scrub.max = last;
scrub.disabled = !last;
const drawings = data.faces.length ? [makeFigure(data), makeCube(data)] : [makeFigure(data)];

function draw() {
  const index = Math.ceil(position);
  const done = 1 - (index - position);
  const eased = done * done * (3 - 2 * done);
  for (const drawing of drawings) drawing(index, eased);
  scrub.step = position === index && !scrub.matches(":active") ? 1 : "any";
  scrub.value = position;
  if (index !== announced) announce((announced = index));
}

function announce(index) {
  byId("caption").replaceChildren(...captions[index].cloneNode(true).childNodes);
  byId("count").textContent = `${index} / ${last}`;
  scrub.ariaValueText = captions[index].firstChild.textContent;
  const cells = [...data.steps[index].cells].map((key) => byId(key).querySelector("text"));
  const read = (text) => (text ? [...text.childNodes].map((part) => part.textContent).join("^") : 0);
  byId("figure").ariaLabel = `Row by row: ${cells.map(read).join(" ")}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = index === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = index === last;

  moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = byId(`move-${data.steps[index].written}`);
  move?.setAttribute("aria-current", "step");
  // Not `scrollIntoView`, which would move the page too.
  const top = (move?.offsetTop ?? 0) - moves.scrollTop;
  if (top < 0 || top > moves.clientHeight - 32) moves.scrollTop += top - moves.clientHeight / 3;
}

function stop() {
  cancelAnimationFrame(frame);
  clearTimeout(timer);
}

// Goes to a step. The last move on the way is animated, unless `atOnce`.
function go(step, atOnce = false) {
  stop();
  target = Math.max(0, Math.min(last, step));
  const from = Math.max(target - 1, Math.min(target + 1, position));
  const quarters = data.steps[Math.ceil(Math.max(from, target))].turn?.quarters ?? 1;
  const pace = atOnce || reducedMotion.matches ? 0 : (MOVE * (1 + quarters)) / 2;
  const [start, duration] = [performance.now(), pace * Math.abs(target - from)];
  (function advance() {
    const share = duration ? (performance.now() - start) / duration : 1;
    position = share < 1 ? from + (target - from) * share : target;
    draw();
    if (share < 1) frame = requestAnimationFrame(advance);
    else arrive();
  })();
}

function arrive() {
  if (isPlaying && target < last) {
    // Longer where there is a caption to read, or no motion to watch.
    const reading = Math.min(2500, 40 * captions[target].textContent.length);
    const rest = (captions[target].children.length > 1 ? reading : 0) + (reducedMotion.matches ? MOVE : 0);
    timer = setTimeout(() => go(target + 1), REST + rest);
    return;
  }
  setPlaying(false);
  // Browsers limit how often the address may change.
  if (linkedStep() !== target) timer = setTimeout(() => history.replaceState(null, "", `#step-${target}`), 150);
}

function setPlaying(value) {
  isPlaying = value;
  byId("play").ariaLabel = value ? "Pause" : "Play";
  byId("play").ariaDisabled = !last;
  byId("caption").ariaLive = value ? "off" : "polite";
}

// Goes to a step that the reader asked for, which ends the playing.
function seek(step, atOnce) {
  setPlaying(false);
  go(step, atOnce);
}

function togglePlaying() {
  // A move that is under way is finished, so that a pause always shows a state.
  if (isPlaying) return seek(target);
  setPlaying(true);
  if (position === last) go(0, true);
  else go(Math.floor(position) + 1);
}

function linkedStep(hash = location.hash) {
  return Number(/^#step-(\d+)$/.exec(hash)?.[1] ?? 0);
}

const actions = {
  first: () => seek(0, true),
  back: () => seek(target - 1),
  play: togglePlaying,
  next: () => seek(target + 1),
  last: () => seek(last, true),
};
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;

addEventListener("keydown", (event) => {
  const id = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", End: "last" }[event.key];
  if (!id || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey) return;
  // Space presses a button that has the focus.
  if (id === "play" && event.target.matches("button")) return;
  event.preventDefault();
  actions[id]();
});

// Under a pointer the slider is smooth, so that a move can be followed at any pace.
scrub.onpointerdown = () => (scrub.step = "any");
scrub.oninput = () => {
  stop();
  setPlaying(false);
  target = Math.round(scrub.valueAsNumber);
  position = reducedMotion.matches ? target : scrub.valueAsNumber;
  draw();
};
scrub.onchange = scrub.onpointerup = () => seek(target);

moves.onclick = (event) => {
  if (!event.target.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // From the step before, so that the move is seen.
  position = linkedStep(event.target.hash) - 1;
  seek(position + 1);
};
addEventListener("hashchange", () => seek(linkedStep(), true));
seek(linkedStep(), true);

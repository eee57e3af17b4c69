// The flat figure: a board, or a cube's net. Its shapes are drawn already, and the data gives the
// key of each cell's shape at each step.

const byId = (id) => document.getElementById(id);

function addSvg(parent, name) {
  return parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
}

function setShape(holder, key) {
  if (holder.dataset.key === key) return;
  holder.dataset.key = key;
  holder.replaceChildren(...byId(key).cloneNode(true).childNodes);
}

// Returns a function that draws the way to step `index`, of which `progress` is done, from 0 to 1.
function makeFigure({ centres, steps, slides }) {
  const [cells, marks, arrows] = ["cells", "marks", "arrows"].map((name) => {
    const layer = addSvg(byId("figure"), "g");
    layer.classList.add(name);
    return centres.map(([x, y]) => {
      const place = addSvg(layer, "g");
      place.setAttribute("transform", `translate(${x} ${y})`);
      return addSvg(place, "g");
    });
  });
  // The share of a step that tiles slide for. In the rest, those that merged swell and settle.
  const SLIDING = 0.8;

  return (index, progress) => {
    const step = steps[index];
    const hasArrived = progress >= (step.slides ? SLIDING : 1);
    const before = steps[index - 1] ?? step;
    const slid = hasArrived || !step.slides ? 0 : progress / SLIDING;
    const swell = hasArrived && progress < 1 ? Math.sin(Math.PI * (1 - progress) / (1 - SLIDING)) : 0;
    cells.forEach((cell, at) => {
      setShape(cell, (hasArrived ? step : before).cells[at]);
      setShape(marks[at], step.marks[at]);
      setShape(arrows[at], step.arrows[at]);
      const [x, y] = slid ? slides[step.slides[at]] : [0, 0];
      const scale = swell && marks[at].querySelector(".merged") ? 1 + 0.14 * swell : 1;
      cell.setAttribute("transform", `translate(${x * slid} ${y * slid}) scale(${scale})`);
      marks[at].setAttribute("transform", `scale(${slid ? 0 : scale})`);
    });
  };
}

//! The steps as one self-contained page that plays them.
//!
//! The markup has the start, the moves and the result, and the script puts a player in their place.
//! Users' text is only ever in the markup, never in the script's data.

mod data;

use std::collections::BTreeMap;

use data::Data;
use quick_xml::escape::escape;

use super::figure::Figure;
use super::{Walkthrough, legend, printable_lines};
use crate::printable::clip;

const STYLE: &str = include_str!("page.css");
const CONTROLS: &str = include_str!("controls.html");
const SCRIPTS: [&str; 3] = [
    include_str!("figure.js"),
    include_str!("cube.js"),
    include_str!("player.js"),
];

/// Has the browser refuse any request.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The whole page.
pub fn draw(walkthrough: &Walkthrough) -> serde_json::Result<String> {
    let figure = Figure::new(walkthrough);
    let data = Data::new(&figure);
    let [width, height] = figure.size;
    let still = |index: usize, name: &str| {
        format!(
            "<figure><figcaption>{name}</figcaption>\n\
             <svg class=\"flat\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{}\">\
             <use href=\"#backdrop\"/>{}</svg></figure>",
            escape(walkthrough.alt_text(index)),
            data.cells_by_reference(index)
        )
    };
    let page = format!(
        r##"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{short_title}</title>
<link rel="icon" href="data:,">
<style>
{STYLE}</style>
</head>
<body>
<main style="--figure-width: {width}px; --figure-ratio: {ratio:.3}">
<h1>{title}</h1>
<div id="stills">{start}{result}</div>
<div id="player" hidden>
<div id="stage"><svg id="figure" class="flat" viewBox="0 0 {width} {height}" role="img"><use href="#backdrop"/></svg></div>
{CONTROLS}</div>
<pre id="moves">{moves}</pre>
<ul id="steps">
{steps}</ul>
<ul id="legend">{legend}</ul>
</main>
<svg id="shapes" aria-hidden="true"><defs>
<g id="backdrop">{backdrop}</g>
{shapes}</defs></svg>
<script id="data" type="application/json">{json}</script>
<script type="module">
{script}</script>
</body>
</html>
"##,
        short_title = escape(clip(&walkthrough.title, 200)),
        title = escape(&walkthrough.title),
        ratio = f64::from(width) / f64::from(height),
        start = still(0, "Start"),
        result = still(walkthrough.steps().len() - 1, "Result"),
        moves = moves(walkthrough),
        steps = steps(walkthrough),
        legend = legend(&figure),
        backdrop = figure.backdrop(),
        shapes = data.shapes(),
        json = serde_json::to_string(&data)?,
        script = SCRIPTS.join("\n"),
    );
    // A checkout on Windows may have changed the line ends of the included files.
    Ok(page.replace("\r\n", "\n"))
}

/// The move string, in which each move links to the first step that makes it.
fn moves(walkthrough: &Walkthrough) -> String {
    let mut made = BTreeMap::new();
    for (index, traced) in walkthrough.steps().iter().enumerate() {
        if let Some(span) = &traced.span {
            made.entry((span.start, span.end)).or_insert(index);
        }
    }
    let text = walkthrough.trace.moves.trim_end();
    let plain = |text: &str| escape(printable_lines(text)).into_owned();
    let (mut markup, mut done) = (String::new(), text.len() - text.trim_start().len());
    for ((start, end), index) in made {
        markup += &format!(
            "{}<a id=\"move-{start}\" href=\"#step-{index}\">{}</a>",
            plain(&text[done..start]),
            plain(&text[start..end])
        );
        done = end;
    }
    markup + &plain(&text[done..])
}

/// Each step's heading and captions.
fn steps(walkthrough: &Walkthrough) -> String {
    let item = |index| {
        let captions = walkthrough.captions(index);
        format!(
            "<li id=\"step-{index}\"><b>{}</b>{}</li>\n",
            walkthrough.heading(index, str::to_owned),
            String::from_iter(captions.map(|line| format!(" <span>{}</span>", escape(line))))
        )
    };
    (0..walkthrough.steps().len()).map(item).collect()
}

fn legend(figure: &Figure<'_>) -> String {
    let entries = legend::entries(figure).into_iter().map(|entry| {
        format!(
            "<li class=\"mark\"><svg viewBox=\"-15 -15 30 30\" aria-hidden=\"true\">{}</svg>{}</li>",
            entry.sample, entry.meaning
        )
    });
    let note = legend::note(figure).map(|note| format!("<li>{note}</li>"));
    entries.chain(note).collect()
}

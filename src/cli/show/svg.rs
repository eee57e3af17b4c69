//! The steps as one self-contained picture. It brings its own background, so that it reads the same
//! on light and dark pages.

use solve_core::{Cell, Change, Step};

use super::{Spot, Story, extent, heading, spots};

const PAPER: &str = "#f3f1ec";
const INK: &str = "#1f2328";
const FAINT_INK: &str = "#656d76";

/// All in pixels.
const MARGIN: usize = 24;
const CARD_PADDING: usize = 14;
const CARD_GAP: usize = 14;
const HEADING: usize = 30;
const PANEL_GAP: usize = 6;
const WIDEST: usize = 1400;
const NARROWEST: usize = 360;

pub fn draw(story: &Story) -> String {
    let Some(first) = story.steps.first() else {
        return String::new();
    };
    let scale = Scale::new(story, first);
    let fitting = (WIDEST / (scale.card.0 + CARD_GAP)).max(1);
    let rows = story.steps.len().div_ceil(fitting);
    let columns = story.steps.len().div_ceil(rows);
    let inner = (columns * (scale.card.0 + CARD_GAP) - CARD_GAP).max(NARROWEST);

    let (mut body, top) = preamble(story, inner);
    for (index, step) in story.steps.iter().enumerate() {
        let x = MARGIN + index % columns * (scale.card.0 + CARD_GAP);
        let y = top + index / columns * (scale.card.1 + CARD_GAP);
        body += &format!(
            "<g transform=\"translate({x} {y})\">\n{}</g>\n",
            scale.draw(index, step)
        );
    }
    let width = inner + 2 * MARGIN;
    let height = top + rows * (scale.card.1 + CARD_GAP) - CARD_GAP + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" fill=\"{INK}\" \
         font-family=\"Helvetica, Arial, sans-serif\">\n\
         <title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"12\" fill=\"{PAPER}\"/>\n\
         {body}</svg>\n",
        escape(&story.title)
    )
}

/// The title, the description and the legend, and where the space below them starts.
fn preamble(story: &Story, width: usize) -> (String, usize) {
    let (mut svg, mut y) = (String::new(), MARGIN);
    let description = story.description.as_deref().unwrap_or_default();
    for (text, size, weight) in [(&story.title[..], 20, "bold"), (description, 14, "normal")] {
        // No font is at hand to measure, so allow for a wide one.
        for line in textwrap::wrap(text, width * 3 / (size * 2))
            .iter()
            .filter(|line| !line.is_empty())
        {
            y += size;
            let style = format!("font-size=\"{size}\" font-weight=\"{weight}\"");
            svg += &format!(
                "<text x=\"{MARGIN}\" y=\"{y}\" {style}>{}</text>\n",
                escape(line)
            );
            y += size / 2;
        }
    }
    let mut legend_height = 0;
    for (index, (change, word)) in story.legend().enumerate() {
        let x = MARGIN + 90 * index;
        svg += &square(x, y + 2, 18, "#ffffff", change);
        svg += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"13\">{word}</text>\n",
            x + 24,
            y + 16
        );
        legend_height = 24;
    }
    (svg, y + legend_height + CARD_GAP / 2)
}

/// The sizes that every step of a story shares.
struct Scale {
    cell: usize,
    /// From one panel's corner to the next one's.
    panel: usize,
    card: (usize, usize),
}

impl Scale {
    fn new(story: &Story, step: &Step) -> Self {
        let smallest = if step.state.panels().len() > 1 {
            24
        } else {
            44
        };
        // Long numbers go on two lines, so that cells stay small and square.
        let digits = story.cell_width();
        let cell = smallest.max(if digits > 1 {
            14 + 8 * digits.div_ceil(2)
        } else {
            0
        });
        let panel = cell * step.state.columns() + PANEL_GAP;
        let (across, down) = extent(step);
        let side = |panels: usize| panels * panel - PANEL_GAP + 2 * CARD_PADDING;
        let headings = story
            .steps
            .iter()
            .enumerate()
            .map(|(index, step)| heading(index, step, str::to_owned));
        let longest = headings.map(|heading| heading.len()).max().unwrap_or(0);
        let card = (
            side(across).max(10 * longest + 2 * CARD_PADDING),
            side(down) + HEADING,
        );
        Self { cell, panel, card }
    }

    fn draw(&self, index: usize, step: &Step) -> String {
        let ((width, height), heading) = (self.card, escape(&heading(index, step, str::to_owned)));
        let mut svg = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#ffffff\" stroke=\"#d8d4cb\"/>\n\
             <text x=\"{CARD_PADDING}\" y=\"28\" font-size=\"15\" font-weight=\"bold\">{heading}</text>\n\
             <g transform=\"translate({CARD_PADDING} {})\" text-anchor=\"middle\">\n",
            CARD_PADDING + HEADING
        );
        svg.extend(spots(step).map(|spot| self.cell(&spot)));
        svg + &self.labels(step) + "</g>\n"
    }

    fn cell(&self, spot: &Spot) -> String {
        let x = spot.panel.across * self.panel + spot.column * self.cell;
        let y = spot.panel.down * self.panel + spot.row * self.cell;
        let (fill, ink) = colours(spot.cell, spot.change);
        let mut svg = square(x, y, self.cell, fill, spot.change);
        let text = if spot.cell.tile() == Some(0) {
            ""
        } else {
            spot.cell.as_str()
        };
        // A bold digit is at most 0.7 of the font's size wide.
        let size_for =
            |digits: usize| ((self.cell - 9) * 10 / (7 * digits.max(1))).min(self.cell * 2 / 5);
        let lines: Vec<&str> = match size_for(text.len()) {
            9.. => vec![text],
            _ => <[&str; 2]>::from(text.split_at(text.len().div_ceil(2))).into(),
        };
        let size = size_for(lines[0].len()).max(if text.len() == 1 { 14 } else { 0 });
        let top = y + (self.cell - lines.len() * size) / 2;
        for (row, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.is_empty())
        {
            let (x, y) = (x + self.cell / 2, top + row * size + size * 7 / 8);
            svg += &format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" font-weight=\"bold\" fill=\"{ink}\">{line}</text>\n"
            );
        }
        svg
    }

    /// Each panel's letter: above it, or to its left where another panel is above or it is topmost.
    fn labels(&self, step: &Step) -> String {
        let panels = step.state.panels();
        let is_taken = |across: usize, down: usize| {
            panels.iter().any(|p| (p.across, p.down) == (across, down))
        };
        let middle = (self.panel - PANEL_GAP) / 2;
        let labelled = panels
            .iter()
            .filter_map(|panel| Some((panel, panel.label?)));
        let label = |(panel, label): (&solve_core::Panel, char)| {
            let (left, top) = (panel.across * self.panel, panel.down * self.panel);
            let (x, y) = if panel.down > 0 && !is_taken(panel.across, panel.down - 1) {
                (left + middle, top - 5)
            } else if !is_taken(panel.across.wrapping_sub(1), panel.down) {
                (left - 10, top + middle + 4)
            } else {
                // Hemmed in on all sides, so at its corner.
                (left - 10, top - 5)
            };
            format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"12\" fill=\"{FAINT_INK}\">{label}</text>\n"
            )
        };
        labelled.map(label).collect()
    }
}

fn square(x: usize, y: usize, size: usize, fill: &str, change: Change) -> String {
    let (inset, outline) = match change {
        Change::Still => (1, "stroke=\"#cfcabf\""),
        Change::Moved => (2, "stroke=\"#1f2328\" stroke-width=\"2\""),
        Change::Merged => (3, "stroke=\"#cf1b5b\" stroke-width=\"4\""),
    };
    let (x, y, size) = (x + inset, y + inset, size - 2 * inset);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{size}\" height=\"{size}\" rx=\"3\" fill=\"{fill}\" {outline}/>\n"
    )
}

/// A cell's background and its text's colour.
fn colours(cell: Cell, change: Change) -> (&'static str, &'static str) {
    const TILES: [&str; 10] = [
        "#fdf3d8", "#fbe3a6", "#fbc98a", "#f8ad86", "#f4a3b4", "#d9b3ee", "#b3bff7", "#9fd5f2",
        "#9fe3cd", "#c6e89a",
    ];
    let fill = match (cell.tile(), cell.as_str().to_ascii_uppercase().as_str()) {
        (Some(0), _) => "#f6f4ef",
        (Some(tile), _) => TILES[(tile.ilog2() as usize - 1) % TILES.len()],
        // The faces have the usual colours, in which Right is red and Back is blue anyway.
        (_, "W" | "U") => "#ffffff",
        (_, "Y" | "D") => "#ffd500",
        (_, "O" | "L") => "#ff8c1a",
        (_, "G" | "F") => "#2fbf5f",
        (_, "R") => return ("#d92b2b", "#ffffff"),
        (_, "B") => return ("#1f66e0", "#ffffff"),
        _ if change == Change::Still => "#f6f4ef",
        _ => "#fbe3a6",
    };
    (fill, INK)
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

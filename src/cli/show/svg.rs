//! The steps as one self-contained picture. It brings its own background, so that it reads the same
//! on light and dark pages.

use std::fmt::Display;

use solve_core::{Cell, Change, Step};

use super::{Spot, Story, extent, heading, spots};

const PAPER: &str = "#f3f1ec";
const INK: &str = "#1f2328";
const FAINT_INK: &str = "#656d76";

/// All in pixels.
const MARGIN: usize = 24;
const CARD_PADDING: usize = 14;
const CARD_GAP: usize = 14;
const HEADING: usize = 38;
const CELL_PADDING: usize = 14;
const PANEL_GAP: usize = 6;
const WIDEST: usize = 1080;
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
    for (words, size, weight) in [(&story.title[..], 20, "bold"), (description, 14, "normal")] {
        // No font is at hand to measure, so allow for a wide one.
        for line in textwrap::wrap(words, width * 3 / (size * 2))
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
        svg += &square((x, y + 2), (18, 18), "#ffffff", change);
        svg += &text((x + 24, y + 16), 13, INK, word);
        legend_height = 24;
    }
    (svg, y + legend_height + CARD_GAP / 2)
}

/// The sizes that every step of a story shares, each as a width and a height.
struct Scale {
    cell: (usize, usize),
    /// The room above a panel for its label.
    label: usize,
    /// From one panel's corner to the next one's.
    panel: (usize, usize),
    card: (usize, usize),
}

impl Scale {
    fn new(story: &Story, step: &Step) -> Self {
        let has_labels = step
            .state
            .panels()
            .iter()
            .any(|panel| panel.label.is_some());
        let (height, label) = if has_labels { (24, 18) } else { (48, 0) };
        let cell = (height.max(CELL_PADDING + 7 * story.cell_width()), height);
        let side = step.state.columns();
        let panel = (cell.0 * side + PANEL_GAP, cell.1 * side + label);

        let (across, down) = extent(step);
        let steps = story.steps.iter().enumerate();
        let headings = steps.map(|(index, step)| 10 * heading(index, step, str::to_owned).len());
        let width = headings.fold(across * panel.0 - PANEL_GAP, usize::max);
        let card = (
            width + 2 * CARD_PADDING,
            HEADING + down * panel.1 + CARD_PADDING,
        );
        Self {
            cell,
            label,
            panel,
            card,
        }
    }

    fn draw(&self, index: usize, step: &Step) -> String {
        let ((width, height), heading) = (self.card, escape(&heading(index, step, str::to_owned)));
        let mut svg = format!(
            "<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#ffffff\" stroke=\"#d8d4cb\"/>\n\
             <g font-weight=\"bold\">\n\
             <text x=\"{CARD_PADDING}\" y=\"26\" font-size=\"15\">{heading}</text>\n\
             <g transform=\"translate({CARD_PADDING} {HEADING})\" text-anchor=\"middle\">\n"
        );
        for panel in step.state.panels() {
            let x = panel.across * self.panel.0 + (self.panel.0 - PANEL_GAP) / 2;
            let y = panel.down * self.panel.1 + 14;
            svg.extend(panel.label.map(|label| text((x, y), 11, FAINT_INK, label)));
        }
        svg.extend(spots(step).map(|spot| self.cell(&spot)));
        svg + "</g>\n</g>\n"
    }

    fn cell(&self, spot: &Spot) -> String {
        let (width, height) = self.cell;
        let x = spot.panel.across * self.panel.0 + spot.column * width;
        let y = spot.panel.down * self.panel.1 + spot.row * height + self.label;
        let (fill, ink) = colours(spot.cell, spot.change);
        let square = square((x, y), self.cell, fill, spot.change);
        if spot.cell.tile() == Some(0) {
            return square;
        }
        // A bold digit is at most 0.7 of the font's size wide.
        let fitting = (width - CELL_PADDING) * 10 / (7 * spot.cell.as_str().len());
        let size = fitting.min(8 + height / 4);
        square
            + &text(
                (x + width / 2, y + height / 2 + size * 3 / 8),
                size,
                ink,
                spot.cell,
            )
    }
}

/// `content` must need no escapes.
fn text((x, y): (usize, usize), size: usize, ink: &str, content: impl Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" fill=\"{ink}\">{content}</text>\n")
}

fn square(corner: (usize, usize), size: (usize, usize), fill: &str, change: Change) -> String {
    let (inset, outline) = match change {
        Change::Still => (1, "stroke=\"#cfcabf\""),
        Change::Moved => (2, "stroke=\"#1f2328\" stroke-width=\"2\""),
        Change::Merged => (3, "stroke=\"#cf1b5b\" stroke-width=\"4\""),
    };
    let (x, y) = (corner.0 + inset, corner.1 + inset);
    let (width, height) = (size.0 - 2 * inset, size.1 - 2 * inset);
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"3\" fill=\"{fill}\" {outline}/>\n"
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

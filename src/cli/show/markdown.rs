//! The steps as Markdown: a heading for each, and then a picture or a text figure.

use super::figure::Figure;
use super::{Walkthrough, legend, text};

/// A document that stands alone, with text figures.
pub fn draw(walkthrough: &Walkthrough) -> String {
    let figures = text::figures(walkthrough, false).map(|figure| fenced(figure.trim_end()));
    document(walkthrough, text::legend(walkthrough, code), figures)
}

/// A document that embeds a picture of each step. Their `links` must need no escapes.
pub fn with_pictures(walkthrough: &Walkthrough, links: &[String]) -> String {
    let embed = |(index, link)| format!("![{}]({link})", walkthrough.alt_text(index));
    let legend = legend::in_words(&Figure::new(walkthrough));
    document(walkthrough, legend, links.iter().enumerate().map(embed))
}

fn document(
    walkthrough: &Walkthrough,
    legend: Option<String>,
    figures: impl Iterator<Item = String>,
) -> String {
    let mut blocks = vec![format!("## {}", escape(&walkthrough.title))];
    let moves = walkthrough.moves();
    blocks.extend((!moves.is_empty()).then(|| fenced(&moves)));
    blocks.extend(legend);
    for (index, figure) in figures.enumerate() {
        blocks.push(format!("### {}", walkthrough.heading(index, code)));
        blocks.extend(walkthrough.captions(index).map(|line| escape(&line)));
        blocks.push(figure);
    }
    blocks.join("\n\n") + "\n"
}

/// A move as code, so that no blog engine curls its prime.
fn code(text: &str) -> String {
    format!("`{text}`")
}

/// Any text in a fence that it cannot close.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
}

/// One line of someone's text, with nothing left in it that Markdown would act on.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    // Until the first letter, `-`, `+`, `1.` and the like could start a list or a rule.
    let mut at_start = true;
    for c in text.chars() {
        at_start &= !c.is_alphabetic();
        match c {
            // As entities, which engines that know no backslash before these understand too.
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if "\\`*_[]{}#|~$".contains(c) || (at_start && "-+.)=:".contains(c)) => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

//! The steps as Markdown: headings, and the text figures in fences.

use super::text::{figure, legend};
use super::{Story, heading};

pub fn draw(story: &Story) -> String {
    // As code, so that no blog engine curls a prime.
    let code = |text: &str| format!("`{text}`");
    let mut text = format!("## {}\n", escape(&story.title));
    for paragraph in story
        .description
        .as_deref()
        .map(escape)
        .into_iter()
        .chain(legend(story, code))
    {
        text += &format!("\n{paragraph}\n");
    }
    let width = story.cell_width();
    for (index, step) in story.steps.iter().enumerate() {
        let (heading, figure) = (heading(index, step, code), figure(step, width, false));
        text += &format!("\n### {heading}\n\n```text\n{figure}```\n");
    }
    text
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

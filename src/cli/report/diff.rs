//! Shows how two texts differ.

use similar::{ChangeTag, TextDiff};

use super::style::{BAD, CALM, GOOD, paint};
use crate::printable::printable;

/// A unified diff, cut short where it is long.
pub fn texts(old: &str, new: &str) -> String {
    const CONTEXT: usize = 3;
    const COMPARED_LINES: usize = 1000;
    const SHOWN_LINES: usize = 60;
    const LONGEST_LINE: usize = 300;
    // Only a window from the first difference on is compared, which bounds time and memory.
    let same = old.lines().zip(new.lines()).take_while(|(a, b)| a == b);
    let skipped = same.count().saturating_sub(CONTEXT);
    let [old_lines, new_lines] =
        [old, new].map(|text| Vec::from_iter(text.lines().skip(skipped).take(COMPARED_LINES)));
    let mut is_cut = old_lines.len().max(new_lines.len()) == COMPARED_LINES;
    let clip = |line: &str| printable(&line[..line.floor_char_boundary(LONGEST_LINE)]).into_owned();

    let diff = TextDiff::from_slices(&old_lines, &new_lines);
    let mut lines = Vec::new();
    // Where the window ends before the texts do, its end would show as one more change.
    for hunk in diff
        .grouped_ops(CONTEXT)
        .iter()
        .take(if is_cut { 1 } else { SHOWN_LINES })
    {
        let changes = || hunk.iter().flat_map(|op| diff.iter_changes(op));
        let [old_start, new_start] =
            [hunk[0].old_range(), hunk[0].new_range()].map(|lines| skipped + lines.start);
        let length =
            |without: ChangeTag| changes().filter(|change| change.tag() != without).count();
        // The heading above a hunk says which case of a file it is in.
        let context = changes().take_while(|change| change.tag() == ChangeTag::Equal);
        let above = new.lines().take(new_start + context.count());
        let heading = above.filter(|line| line.starts_with("## ")).last();
        let header = format!(
            "@@ -{},{} +{},{} @@ {}",
            old_start + 1,
            length(ChangeTag::Insert),
            new_start + 1,
            length(ChangeTag::Delete),
            clip(heading.unwrap_or_default())
        );
        lines.push(paint(CALM, header.trim_end()));
        lines.extend(changes().map(|change| {
            let line = format!("{}{}", change.tag(), clip(change.value()));
            match change.tag() {
                ChangeTag::Equal => line,
                ChangeTag::Delete => paint(BAD, line),
                ChangeTag::Insert => paint(GOOD, line),
            }
        }));
        if lines.len() > SHOWN_LINES {
            lines.truncate(SHOWN_LINES);
            is_cut = true;
            break;
        }
    }
    lines.extend(is_cut.then(|| "…".to_owned()));
    lines.join("\n") + "\n"
}

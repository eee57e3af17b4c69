//! Shows how two grids, or two texts, differ.

use similar::{ChangeTag, TextDiff};
use solve_core::State;

use super::counted;
use super::style::{BAD, CALM, GOOD, paint};
use crate::printable::printable;

/// A grid's cells as printable text.
pub type Cells = Vec<Vec<String>>;

pub fn cells_of(state: &State) -> Cells {
    let row = |row| Iterator::map(row, |cell: solve_core::Cell| cell.to_string()).collect();
    state.cells().map(row).collect()
}

pub fn states(right: (&str, &State), other: (&str, &State)) -> String {
    grids((right.0, &cells_of(right.1)), (other.0, &cells_of(other.1)))
}

/// Two titled grids side by side, with the cells that differ in brackets.
pub fn grids(right: (&str, &Cells), other: (&str, &Cells)) -> String {
    let cell = |grid: &'_ Cells, row: usize, column: usize| grid.get(row)?.get(column).cloned();
    let differs = |row, column| cell(right.1, row, column) != cell(other.1, row, column);
    let both = || right.1.iter().chain(other.1);
    let rows = right.1.len().max(other.1.len());
    let columns = both().map(Vec::len).max().unwrap_or(0);
    let width_of = |column: usize| {
        both()
            .filter_map(move |row| row.get(column))
            .map(|c| c.chars().count())
    };
    let widths: Vec<usize> = (0..columns)
        .map(|c| width_of(c).max().unwrap_or(0) + 2)
        .collect();
    let side = widths.iter().sum::<usize>().max(right.0.len() + 1);

    let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let mut wrong = places.filter(|&(row, column)| differs(row, column));
    let mut text = match wrong.next() {
        Some((row, column)) => {
            let number = counted(1 + wrong.count() as u64, "cell");
            format!(
                "{number} in [brackets], the first at row {}, column {}\n",
                row + 1,
                column + 1
            )
        }
        None => "no cell differs\n".to_owned(),
    };
    text += &format!("{:side$} | {}\n", right.0, other.0);
    for row in 0..rows {
        let [left, right] = [(right.1, GOOD), (other.1, BAD)].map(|(grid, style)| {
            let draw = |(column, &width): (usize, &usize)| match cell(grid, row, column) {
                Some(cell) if differs(row, column) => {
                    paint(style, format!("{:>width$}", format!("[{cell}]")))
                }
                cell => format!("{:>width$}", cell.unwrap_or_default() + " "),
            };
            widths.iter().enumerate().map(draw).collect::<String>()
        });
        let gap = " ".repeat(side - widths.iter().sum::<usize>());
        text += format!("{left}{gap} | {right}").trim_end();
        text.push('\n');
    }
    text
}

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

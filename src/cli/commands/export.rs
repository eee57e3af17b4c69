//! `solve export`: cases become the judge's `.in` and `.ans` pairs.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::args::{Export, Layout};
use crate::batch::{JudgeCase, Selection, Task, ensure_cases, judge_cases, ordered};
use crate::input::Root;
use crate::output::{Change, Claims, ExportNames, Origin, OutputFolder};
use crate::printable::{case_label, path_text};
use crate::report::{Count, Event, Report, Reporter};

/// A case, and the paths of its input and its answer, or why it cannot have those.
type Pair = (JudgeCase, [PathBuf; 2], Result<(), String>);

pub fn run(args: &Export, reporter: &mut Reporter) -> Result<()> {
    let (kind, form) = (args.judged.puzzle, args.form.form());
    let roots = Root::of_cases(&args.judged.cases.paths)?;
    let folder = OutputFolder::open(&args.out, kind.name(), &roots, args.cleanup.force)?;
    let write = |(case, [input, answer], claim): &Pair, task: &mut Task<'_, Report>| {
        if let Err(clash) = claim {
            task.results
                .add(Event::Output(input, &Change::Refused(clash.clone())));
            return Ok(());
        }
        let origin = Origin {
            file: &case.file,
            root: case.root,
            case: case.name.as_deref(),
        };
        let files = &mut [
            (&**input, Cursor::new(case.puzzle.judge_input(form)?)),
            (
                &**answer,
                Cursor::new(case.puzzle.solve().state.to_string()),
            ),
        ];
        folder.write(origin, files, &mut task.results)
    };

    let (mut claims, mut exported) = (Claims::default(), 0);
    let (is_flat, extension) = match args.layout {
        Layout::Kattis => (false, "ans"),
        Layout::Oj => (true, "out"),
    };
    let mut names = ExportNames::new(&args.out, is_flat);
    let selection = &Selection::new(&args.picked.case);
    let failing = judge_cases(&roots, kind, selection, reporter, |cases, reporter| {
        exported += cases.iter().filter(|case| case.is_picked).count();
        let pairs = cases.into_iter().map(|case| {
            let name = case.name.as_deref();
            let (file, label) = (
                roots[case.root].relative(&case.file),
                case_label(Some(&path_text(&case.file)), name),
            );
            let identity = format!(
                "{}\n{}\n{}",
                case.root,
                path_text(file),
                name.unwrap_or_default()
            );
            let input = names.file(file, name, ".in", &identity, &mut claims);
            let paths = [input.clone(), input.with_extension(extension)];
            let claim = paths.iter().try_for_each(|path| claims.claim(path, &label));
            (case, paths, claim)
        });
        let picked = pairs.filter(|(case, ..)| case.is_picked);
        ordered(picked, reporter.new_report(), write, |report| {
            reporter.emit(report).map(drop)
        })
    })?;
    // A case that fails for now is not gone, and its name may not even have been read.
    let failing: HashSet<PathBuf> = failing.into_iter().collect();
    folder.finish(
        claims,
        |file| selection.is_everything() && !failing.contains(file),
        args.cleanup.prune,
        reporter,
    )?;
    let has_pruned = reporter.count(Count::DeletedOutputs) > 0;
    if !has_pruned {
        ensure_cases(&roots, reporter)?;
    }
    reporter.summarise()?;
    ensure!(
        exported > 0 || has_pruned || reporter.exit_code() != 0,
        "no {} case is within the judge's constraints; `solve --strict PATH` says why",
        kind.name()
    );
    Ok(())
}

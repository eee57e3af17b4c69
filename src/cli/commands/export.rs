//! `solve export`: cases become the judge's `.in` and `.ans` pairs.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::args::Export;
use crate::batch::{JudgeCase, Task, ensure_cases, judge_cases, ordered};
use crate::input::Root;
use crate::output::{Change, Claims, Origin, OutputFolder};
use crate::printable::{case_label, path_text};
use crate::report::{Count, Event, Report, Reporter};

/// Leaves room for the file's own stem within the usual 255 bytes.
const LONGEST_NAME: usize = 120;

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
    let failing = judge_cases(&roots, kind, reporter, |cases, reporter| {
        exported += cases.len();
        let pairs = cases.into_iter().map(|case| {
            let name = case.name.as_deref();
            let input = input_path(&args.out.join(roots[case.root].relative(&case.file)), name);
            let (paths, label) = (
                [input.clone(), input.with_extension("ans")],
                case_label(Some(&path_text(&case.file)), name),
            );
            let claim = paths.iter().try_for_each(|path| claims.claim(path, &label));
            (case, paths, claim)
        });
        ordered(pairs, reporter.new_report(), write, |report| {
            reporter.emit(report).map(drop)
        })
    })?;
    // A case that fails for now is not gone, and its name may not even have been read.
    let failing: HashSet<PathBuf> = failing.into_iter().collect();
    folder.finish(
        claims,
        |file| !failing.contains(file),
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
        "no {} case is within the judge's constraints; `solve --strict` says why",
        kind.name()
    );
    Ok(())
}

/// `a/b.toml` gives `a/b.in`, and its case `R'` gives `a/b-R%27.in`. Nothing in a name that a path
/// or a shell would act on gets through.
fn input_path(file: &Path, name: Option<&str>) -> PathBuf {
    let mut path = file.with_extension("").into_os_string();
    if let Some(name) = name {
        let mut safe = String::from("-");
        for c in name.chars().take(LONGEST_NAME) {
            match c {
                ' ' => safe.push('_'),
                '-' | '_' => safe.push(c),
                _ if c.is_alphanumeric() => safe.push(c),
                _ => safe.extend(c.to_string().bytes().map(|byte| format!("%{byte:02X}"))),
            }
        }
        path.push(&safe[..safe.floor_char_boundary(LONGEST_NAME)]);
    }
    path.push(".in");
    path.into()
}

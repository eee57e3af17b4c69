//! `solve export`: cases become the judge's `.in` and `.ans` pairs.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::args::Export;
use crate::batch::{JudgeCase, Task, ensure_cases, judge_cases, ordered};
use crate::input::Root;
use crate::output::{Change, Claims, Origin, OutputFolder};
use crate::report::{Count, Event, Report, Reporter};

/// Leaves room for the file's own stem within the usual 255 bytes.
const LONGEST_NAME: usize = 120;

/// A case, and the paths of its input and its answer, or why it cannot have those.
type Pair = (JudgeCase, [PathBuf; 2], Result<(), String>);

pub fn run(args: &Export, reporter: &mut Reporter) -> Result<()> {
    let (kind, form) = (args.judged.puzzle, args.judged.form());
    let roots = Root::of_cases(&args.judged.cases.paths)?;
    let folder = OutputFolder::open(&args.out, kind.name(), &roots, args.cleanup.force)?;
    let write = |(case, paths, claim): &Pair, task: &mut Task<'_, Report>| match (claim, &case.file)
    {
        (_, None) => Ok(()),
        (Ok(()), Some((file, root))) => {
            let (root, name) = (*root, case.name.as_deref());
            let answer = case.puzzle.solve().state.to_string();
            let mut files = [
                (&*paths[0], Cursor::new(&case.input)),
                (&*paths[1], Cursor::new(&answer)),
            ];
            folder.write(
                Origin {
                    file,
                    root,
                    case: name,
                },
                &mut files,
                &mut task.results,
            )
        }
        (Err(clash), _) => {
            let refused = Change::Refused(clash.clone());
            task.results.add(Event::Output(&paths[0], &refused));
            Ok(())
        }
    };

    let (mut claims, mut exported) = (Claims::default(), 0);
    let failing = judge_cases(&roots, (kind, form), reporter, |cases, reporter| {
        exported += cases.len();
        let pairs = cases.into_iter().filter_map(|case| {
            let (file, root) = case.file.as_ref()?;
            let input = input_path(
                &args.out.join(roots[*root].relative(file)),
                case.name.as_deref(),
            );
            let paths = [input.clone(), input.with_extension("ans")];
            let claim = paths
                .iter()
                .try_for_each(|path| claims.claim(path, &case.label()));
            Some((case, paths, claim))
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

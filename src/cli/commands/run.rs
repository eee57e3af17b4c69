//! `solve PATH...`: solves every case and writes the results.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::args::Run;
use crate::batch::{self, CaseFile, Selection, Task};
use crate::case::Status;
use crate::input::{Content, Root, absolute};
use crate::output::{self, Claims, Origin, OutputFolder, mirrored};
use crate::report::{Event, Report, Reporter};

pub fn run(args: &Run, reporter: &mut Reporter) -> Result<()> {
    let roots = Root::of_cases(&args.cases.paths)?;
    let selection = &Selection::new(&args.picked.case);
    match args.out.as_ref().filter(|out| *out != "-") {
        Some(out) => write(args, &roots, selection, out, reporter)?,
        None => print(args, &roots, selection, reporter)?,
    }
    batch::ensure_cases(&roots, reporter)?;
    selection.ensure_found()?;
    reporter.summarise()
}

fn print(args: &Run, roots: &[Root], selection: &Selection, reporter: &mut Reporter) -> Result<()> {
    let files = batch::case_files(roots, reporter).map(|entry| (entry, ()));
    let work = |file: CaseFile<'_>, (): &(), task: &mut Task<'_, Report>| {
        let (source, strict, mut is_first) = (file.source, args.strict, true);
        CaseFile {
            strict,
            selection: Some(selection),
            ..file
        }
        .solve(task, |ref outcome, report| {
            report.add(Event::Result {
                source,
                outcome,
                is_first,
            });
            is_first &= outcome.status() == Status::Error;
            Ok(())
        })
    };
    batch::each_file(files, reporter, work, |_, _| Ok(()))
}

fn write(
    args: &Run,
    roots: &[Root],
    selection: &Selection,
    out: &Path,
    reporter: &mut Reporter,
) -> Result<()> {
    let folder = OutputFolder::open(out, "results", roots, args.cleanup.force)?;
    let (format, strict, mut claims) = (reporter.format, args.strict, Claims::default());
    let files = batch::case_files(roots, reporter).map(|mut entry| {
        let path = mirrored(&entry.path, &roots[entry.root], out, "out");
        claims.claim_for(&mut entry, &path);
        // The last run's `1.out` beside `1.in` is no judge's answer.
        if let Content::JudgeText(answer) = &mut entry.content {
            answer.take_if(|answer| {
                absolute(answer).ok() == absolute(&path).ok() && folder.has_written(&path)
            });
        }
        (entry, path)
    });
    let work = |file: CaseFile<'_>, path: &PathBuf, task: &mut Task<'_, Report>| {
        let mut content = output::buffer();
        let (mut result, mut is_first) = (Vec::new(), true);
        // Errors are written too, so that no old answer outlives its case.
        CaseFile {
            strict,
            selection: Some(selection),
            ..file
        }
        .solve(task, |outcome, _| {
            result.clear();
            format.result(
                file.source,
                &outcome,
                std::mem::take(&mut is_first),
                &mut result,
            );
            Ok(content.write_all(&result)?)
        })?;
        if is_first || !file.entry.is_file() {
            return Ok(());
        }
        let origin = Origin {
            file: &file.entry.path,
            root: file.entry.root,
            case: None,
        };
        folder.write(
            origin,
            &mut [(path, content.into_inner()?)],
            &mut task.results,
        )
    };
    batch::each_file(files, reporter, work, |_, _| Ok(()))?;
    folder.finish(claims, |_| false, args.cleanup.prune, reporter)
}

//! The one pipeline: walk → read → split → parse → evaluate, in parallel and in path order.

mod case_file;
mod judged;
mod ordered;
mod selection;
mod spool;

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
pub use case_file::CaseFile;
pub use judged::{JudgeCase, judge_cases};
pub use ordered::{MAX_THREADS, Task, ordered};
pub use selection::Selection;
pub use spool::Spool;

use crate::input::{
    self, Answers, Content, Entry, MAX_TEXT, Obstacle, Root, Source, is_case_file, is_judge_input,
    walk,
};
use crate::output::Change;
use crate::report::{Count, Event, Report, Reporter};

/// Gives `work` each entry's text, along with what the command has paired the entry with. `found`
/// gets what the work found, in path order.
pub fn each_file<P: Send, T: Send>(
    entries: impl Iterator<Item = (Entry, P)>,
    reporter: &mut Reporter,
    work: impl Fn(CaseFile<'_>, &P, &mut Task<'_, Report<T>>) -> Result<()> + Sync,
    mut found: impl FnMut(Vec<T>, &mut Reporter) -> Result<()>,
) -> Result<()> {
    let work = |(entry, paired): &(Entry, P), task: &mut Task<'_, Report<T>>| {
        let bytes = match &entry.obstacle {
            None => read(&entry.path, MAX_TEXT, task)?,
            Some(Obstacle::Unreadable(cause) | Obstacle::Unlisted(cause)) => {
                Err(io::Error::other(cause.clone()))
            }
            Some(Obstacle::LinkToFolder) => {
                task.results.add(Event::SkippedLink(&entry.path));
                return Ok(());
            }
            Some(Obstacle::Clash(message)) => {
                let refused = Change::Refused(message.clone());
                task.results.add(Event::Output(&entry.path, &refused));
                task.results.add(Event::File);
                return Ok(());
            }
        };
        let answer = match &entry.content {
            Content::JudgeText(Some(path)) => Some((path, read(path, MAX_TEXT, task)?)),
            _ => None,
        };
        let answer = answer
            .as_ref()
            .map(|(path, bytes)| Source::decode(path, bytes));
        let source = &Source::decode(&entry.path, &bytes).with_answer(answer.as_ref());
        work(CaseFile::new(entry, source), paired, task)
    };
    let new = reporter.new_report();
    ordered(entries, new, work, |report| {
        found(reporter.emit(report)?, reporter)
    })
}

/// Reads a file within the task's room. Only the inner error is about the file.
pub fn read<R>(path: &Path, limit: usize, task: &mut Task<'_, R>) -> Result<io::Result<Vec<u8>>> {
    let bytes = input::read(path, task.room().map_or(limit, |room| room.min(limit)));
    task.reserve(match &bytes {
        Ok(bytes) => bytes.len(),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => limit,
        Err(_) => 0,
    })?;
    Ok(bytes)
}

/// The case files to work on, with a progress bar over them.
pub fn case_files<'a>(
    roots: &'a [Root],
    reporter: &mut Reporter,
) -> impl Iterator<Item = Entry> + use<'a> {
    let owned = roots.to_vec();
    reporter.track(Count::Files, move || {
        walk(&owned, is_case_file).count() as u64
    });
    let mut answers = Answers::default();
    walk(roots, is_case_file).map(move |mut entry| {
        if !roots[entry.root].is_folder && is_judge_input(&entry.path) {
            entry.content = Content::JudgeText(answers.find(&entry.path));
        }
        entry
    })
}

/// Refuses a run that came to no case file, unless its work was to prune what the last ones left.
pub fn ensure_cases(roots: &[Root], reporter: &Reporter) -> Result<()> {
    let done = [Count::Files, Count::DeletedSnapshots, Count::DeletedOutputs];
    ensure!(
        done.iter().any(|&count| reporter.count(count) > 0),
        "no case found: no .toml file is in {}\n\
         help: `solve new board FILE` or `solve new cube FILE` writes one, and `solve import` makes \
         them from a judge's files",
        Root::list(roots)
    );
    Ok(())
}

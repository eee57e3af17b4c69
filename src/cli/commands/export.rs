//! `solve export`: cases become the judge's `.in` and `.ans` pairs.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::args::Export;
use crate::batch::{JudgeCase, judge_cases, ordered};
use crate::input::{Reader, Root};
use crate::output::{Existing, Writer, clash};
use crate::report::{Console, Report};

/// Leaves room for the file's own stem within the usual 255 bytes.
const LONGEST_NAME: usize = 120;

pub fn run(args: &Export, console: &mut Console) -> Result<()> {
    let judged = &args.judged;
    judged.cases.pace.apply(console)?;
    let roots = Root::of_cases(&judged.cases.paths)?;
    let writer = Writer::default();
    let write = |(case, path): (JudgeCase, PathBuf), reader: &mut Reader, report: &mut Report| {
        let answer = (
            path.with_extension("ans"),
            case.puzzle.solve().state.to_string(),
        );
        let pair = [(path, case.input), answer];
        // Both or neither, so that no half lands beside someone else's other half.
        let is_foreign = |(path, text): &&(PathBuf, String)| {
            path.symlink_metadata().is_ok() && !reader.holds(path, text.as_bytes())
        };
        if !args.to.force
            && let Some((path, _)) = pair.iter().find(is_foreign)
        {
            report.unwritten(&Writer::refusal(path));
            return Ok(());
        }
        pair.iter().try_for_each(|(path, text)| {
            writer.put(path, text.as_bytes(), Existing::Replace, reader, report)
        })
    };

    // In lower case, since some file systems take `A.in` and `a.in` for one file.
    let mut taken: HashMap<Vec<u8>, String> = HashMap::new();
    judge_cases(
        &roots,
        judged.puzzle,
        judged.form(),
        console,
        |cases, console| {
            let (mut named, mut clashes) = (Vec::new(), Report::<()>::default());
            for case in cases {
                let path = input_path(&args.to.out, &case);
                let key = path.as_os_str().as_encoded_bytes().to_ascii_lowercase();
                if let Some(first) = taken.get(&key) {
                    clashes.unwritten(&clash(first, &case.label(), &path));
                } else {
                    taken.insert(key, case.label());
                    named.push((case, path));
                }
            }
            console.emit(clashes)?;
            ordered(named.into_iter(), write, |report| {
                console.emit(report).map(drop)
            })
        },
    )?;
    console.summarise()?;
    let nothing_failed = console.tally().exit_code() == 0;
    ensure!(
        !(taken.is_empty() && nothing_failed),
        "no {} case is within the judge's constraints; `solve --strict` says why",
        judged.puzzle.name()
    );
    Ok(())
}

/// `a/b.toml` gives `a/b.in`, and its case `R'` gives `a/b-R%27.in`. Nothing in a name that a path
/// or a shell would act on gets through.
fn input_path(out: &Path, case: &JudgeCase) -> PathBuf {
    let mut path = out.join(case.relative.with_extension("")).into_os_string();
    if let Some(name) = &case.name {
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

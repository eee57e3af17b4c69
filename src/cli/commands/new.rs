//! `solve new`: writes a case file to start from.

use anyhow::Result;

use crate::args::New;
use crate::case::template;
use crate::input::Root;
use crate::output::NewCaseFile;
use crate::printable::shown;
use crate::report::Reporter;
use crate::shell::shell_word;

pub fn run(args: &New, reporter: &mut Reporter) -> Result<()> {
    NewCaseFile::at(&args.file, args.force)?.write(template(args.puzzle))?;
    let (file, word) = (shown(&args.file), shell_word(&args.file));
    let in_corpus = std::path::absolute(&args.file)?
        .iter()
        .any(|part| part == Root::DEFAULT);
    let lock = match in_corpus {
        true => "lock that with `solve bless`",
        false => "keep it under `corpus/` for `solve bless` to lock",
    };
    reporter.note(&format!(
        "wrote {file}\nnext: edit it, see its result with `solve {word}`, and {lock}"
    ))
}

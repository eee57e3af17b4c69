//! Reads a whole file, up to a limit.

use std::io::{self, Read};
use std::path::Path;
use std::sync::LazyLock;

use crate::platform::files;

/// The size limit of a case file, or of judge text.
pub const MAX_TEXT: usize = 16 << 20;

/// The path that stands for standard input. No walk comes to a file of this name.
pub const STANDARD_INPUT: &str = "<stdin>";

/// Most files fit in this, so their size need not be asked for first.
const USUAL_SIZE: usize = 4096;

/// The file's bytes, or an error of the kind `FileTooLarge` if there are more than `limit`.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    // It can be read only once, and a worker may hand its file back to be read again.
    static PIPED: LazyLock<io::Result<Vec<u8>>> = LazyLock::new(|| read_all(io::stdin(), MAX_TEXT));
    if path.as_os_str() != STANDARD_INPUT {
        return read_all(files::open(path)?, limit);
    }
    match &*PIPED {
        Ok(bytes) => read_all(&bytes[..], limit),
        Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
    }
}

/// The file's first `length` bytes, or all if it has fewer.
pub fn read_start(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)?
        .take(length as u64)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_all(input: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    input.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let message = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

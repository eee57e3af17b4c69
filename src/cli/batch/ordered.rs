//! Parallel work whose results come back in order, in bounded memory.
//!
//! The calling thread draws the items and takes in the results, while rayon works on a window of
//! chunks between the two. A chunk that takes too long, or too much memory, hands back the rest of
//! its items, so chunks settle at a size that suits the work.
//!
//! An item that is too large for a worker is done on the calling thread, one at a time. A lock would
//! not do instead, since the allocator keeps for each thread much of what that thread has freed.

use std::collections::VecDeque;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

/// No more threads than this have work at once, whatever `-j` says.
pub const MAX_THREADS: usize = 64;

/// The bytes that the chunks in flight share between them.
const MEMORY: usize = 12 << 20;

const LARGEST_CHUNK: usize = 512;
const TIME_PER_CHUNK: Duration = Duration::from_millis(8);
const CHUNKS_PER_THREAD: usize = 4;

/// The work on some items: what has come of them, and how much memory they may take.
pub struct Task<'a, R> {
    pub results: R,
    /// The bytes that the present item may still take on a worker.
    room: usize,
    /// Only the calling thread has this.
    deliver: Option<Deliver<'a, R>>,
}

/// Hands over some results, and leaves empty ones.
type Deliver<'a, R> = &'a mut dyn FnMut(&mut R) -> Result<()>;

impl<R> Task<'_, R> {
    /// The bytes that the present item may still take. `None` on the calling thread, where an item
    /// may be of any size.
    pub fn room(&self) -> Option<usize> {
        self.deliver.is_none().then_some(self.room)
    }

    /// Accounts for `bytes` of memory. After an error the item is done again on the calling thread,
    /// so this must be called before the item has any effect.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        ensure!(self.room().is_none_or(|room| bytes <= room), TooLarge);
        self.room = self.room.saturating_sub(bytes);
        Ok(())
    }

    /// On the calling thread, hands over the results so far.
    pub fn flush(&mut self) -> Result<()> {
        let deliver = self.deliver.as_mut();
        deliver.map_or(Ok(()), |deliver| deliver(&mut self.results))
    }
}

#[derive(Debug)]
struct TooLarge;

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("too large for a worker")
    }
}

enum Chunk<I, R> {
    Waiting(Vec<I>),
    Started(Receiver<Done<I, R>>),
}

struct Done<I, R> {
    items: Vec<I>,
    finished: usize,
    results: R,
    /// An error from the item after the finished ones.
    end: Result<()>,
}

/// Calls `work` on each item, with results that start as `new` makes them. `sink` gets those in the
/// items' order. The first error from either ends the run.
pub fn ordered<I: Send, R: Send>(
    mut items: impl Iterator<Item = I>,
    new: impl Fn() -> R + Sync,
    work: impl Fn(&I, &mut Task<'_, R>) -> Result<()> + Sync,
    mut sink: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let window = (rayon::current_num_threads() * CHUNKS_PER_THREAD).min(MAX_THREADS);
    let (new, work, ended) = (&new, &work, &AtomicBool::new(false));
    rayon::in_place_scope_fifo(|scope| {
        let start = |items: Vec<I>| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !ended.load(Ordering::Relaxed) {
                    // If the run has ended meanwhile, nobody is listening.
                    let _ = sender.send(on_worker(items, new(), MEMORY / window, work));
                }
            });
            Chunk::Started(receiver)
        };
        let mut queue: VecDeque<Chunk<I, R>> = VecDeque::new();
        let (mut size, mut in_flight) = (1, 0);
        let mut run = || loop {
            // The first chunk is started even if later ones fill the window, since it is waited for.
            for (index, chunk) in queue.iter_mut().take(window).enumerate() {
                if let Chunk::Waiting(items) = chunk
                    && (index == 0 || in_flight < 2 * window)
                {
                    (*chunk, in_flight) = (start(std::mem::take(items)), in_flight + 1);
                }
            }
            while queue.len() < window {
                let chunk: Vec<I> = items.by_ref().take(size).collect();
                if chunk.is_empty() {
                    break;
                }
                queue.push_back(start(chunk));
                in_flight += 1;
            }
            let Some(Chunk::Started(first)) = queue.pop_front() else {
                return Ok(());
            };
            let mut done = first.recv().context("a worker thread failed")?;
            in_flight -= 1;
            sink(done.results)?;
            match done.end {
                Err(error) if error.is::<TooLarge>() => {
                    on_caller(&done.items[done.finished], new, work, &mut sink)?;
                    done.finished += 1;
                }
                end => end?,
            }
            let mut rest = done.items.split_off(done.finished);
            size = match rest.is_empty() {
                true => (done.finished * 2).min(LARGEST_CHUNK),
                false => done.finished,
            };
            while !rest.is_empty() {
                let last = rest.split_off(rest.len().saturating_sub(size));
                queue.push_front(Chunk::Waiting(last));
            }
        };
        let result = run();
        ended.store(true, Ordering::Relaxed);
        result
    })
}

fn on_worker<I, R>(
    items: Vec<I>,
    results: R,
    room: usize,
    work: impl Fn(&I, &mut Task<'_, R>) -> Result<()>,
) -> Done<I, R> {
    let mut task = Task {
        results,
        room,
        deliver: None,
    };
    let (started, mut used, mut finished, mut end) = (Instant::now(), 0, 0, Ok(()));
    for item in &items {
        end = work(item, &mut task);
        finished += usize::from(end.is_ok());
        used += room - std::mem::replace(&mut task.room, room);
        if end.is_err() || used >= room || started.elapsed() > TIME_PER_CHUNK {
            break;
        }
    }
    Done {
        items,
        finished,
        results: task.results,
        end,
    }
}

fn on_caller<I, R>(
    item: &I,
    new: impl Fn() -> R,
    work: impl Fn(&I, &mut Task<'_, R>) -> Result<()>,
    mut sink: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let mut task = Task {
        results: new(),
        room: 0,
        deliver: Some(&mut |results: &mut R| sink(std::mem::replace(results, new()))),
    };
    let end = work(item, &mut task);
    task.flush().and(end)
}

//! Parallel work whose results come back in order, in bounded memory.
//!
//! The calling thread draws the items and takes in the results, while rayon works on a window of
//! chunks between the two. A chunk that takes too long hands back the rest of its items, so chunks
//! settle at a size that suits the work: hundreds of small files, or one big one.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

const LARGEST_CHUNK: usize = 512;
const TIME_TO_A_CHUNK: Duration = Duration::from_millis(8);
const CHUNKS_TO_A_THREAD: usize = 4;

enum Chunk<I, R> {
    Waiting(Vec<I>),
    Started(Receiver<Done<I, R>>),
}

struct Done<I, R> {
    gathered: R,
    finished: usize,
    /// The items left over, or the error that ends the run.
    rest: Result<Vec<I>>,
}

/// Calls `work` on each item, with scratch space `S` and a place `R` to gather results in. `sink`
/// gets those in the items' order. The first error from either ends the run.
pub fn ordered<I: Send, S: Default, R: Default + Send>(
    mut items: impl Iterator<Item = I>,
    work: impl Fn(I, &mut S, &mut R) -> Result<()> + Sync,
    mut sink: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let window = rayon::current_num_threads() * CHUNKS_TO_A_THREAD;
    let (work, ended) = (&work, &AtomicBool::new(false));
    rayon::in_place_scope_fifo(|scope| {
        let start = |items: Vec<I>| {
            let (sender, receiver) = sync_channel(1);
            scope.spawn_fifo(move |_| {
                if !ended.load(Ordering::Relaxed) {
                    // If the run has ended meanwhile, nobody is listening.
                    let _ = sender.send(work_on(items, work));
                }
            });
            receiver
        };
        let mut queue: VecDeque<Chunk<I, R>> = VecDeque::new();
        let mut size = 1;
        let mut run = || loop {
            for chunk in queue.iter_mut().take(window) {
                if let Chunk::Waiting(items) = chunk {
                    *chunk = Chunk::Started(start(std::mem::take(items)));
                }
            }
            while queue.len() < window {
                let chunk: Vec<I> = items.by_ref().take(size).collect();
                if chunk.is_empty() {
                    break;
                }
                queue.push_back(Chunk::Started(start(chunk)));
            }
            let Some(Chunk::Started(first)) = queue.pop_front() else {
                return Ok(());
            };
            let done = first.recv().context("a worker thread failed")?;
            sink(done.gathered)?;
            let mut rest = done.rest?;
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

fn work_on<I, S: Default, R: Default>(
    items: Vec<I>,
    work: impl Fn(I, &mut S, &mut R) -> Result<()>,
) -> Done<I, R> {
    let started = Instant::now();
    let (mut scratch, mut gathered) = (S::default(), R::default());
    let (mut items, mut finished, mut result) = (items.into_iter(), 0, Ok(()));
    for item in items.by_ref() {
        result = work(item, &mut scratch, &mut gathered);
        finished += 1;
        if result.is_err() || started.elapsed() > TIME_TO_A_CHUNK {
            break;
        }
    }
    Done {
        gathered,
        finished,
        rest: result.map(|()| items.collect()),
    }
}

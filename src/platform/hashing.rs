//! A few threads of their own for password work, so that a burst of logins neither stalls
//! battles nor exhausts memory: each hash holds 19 MB.

use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

const MAX_THREADS: usize = 4;
const QUEUE_PER_THREAD: usize = 64;

pub struct HashingPool {
    threads: rayon::ThreadPool,
    permits: Arc<Semaphore>,
}

/// The queue is full.
#[derive(Debug, PartialEq, Eq)]
pub struct Busy;

impl HashingPool {
    /// Takes half of the cores.
    pub fn new() -> anyhow::Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = (cores / 2).clamp(1, MAX_THREADS);
        Self::sized(threads, threads * QUEUE_PER_THREAD)
    }

    fn sized(threads: usize, permits: usize) -> anyhow::Result<Self> {
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .thread_name(|_| "hashing".into())
            .panic_handler(|_| tracing::error!("password work panicked"))
            .build()?;
        Ok(Self { threads, permits: Arc::new(Semaphore::new(permits)) })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Busy> {
        let permit = Arc::clone(&self.permits).try_acquire_owned().map_err(|_| Busy)?;
        let (reply, result) = oneshot::channel();
        // The permit goes with the work, so a client that hangs up cannot free it early.
        self.threads.spawn_fifo(move || {
            if !reply.is_closed() {
                let done = work();
                drop(permit);
                reply.send(done).ok();
            }
        });
        result.await.map_err(|_| Busy)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn work_beyond_the_queue_is_refused_at_once() {
        let pool = HashingPool::sized(1, 2).unwrap();
        let (release, held) = std::sync::mpsc::channel();
        let (running, queued, refused) = tokio::join!(
            biased;
            pool.run(move || held.recv().unwrap()),
            pool.run(|| 2),
            async {
                let refused = pool.run(|| 3).await;
                release.send(1).unwrap();
                refused
            },
        );
        assert_eq!((running, queued, refused), (Ok(1), Ok(2), Err(Busy)));
        assert_eq!(pool.run(|| 4).await, Ok(4));
    }
}

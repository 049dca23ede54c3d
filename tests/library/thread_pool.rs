/// Runs `run` in a new rayon pool of `thread_count` threads.
pub fn run_with_threads<R: Send>(thread_count: usize, run: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap().install(run)
}

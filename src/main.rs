// Opens no console window. `cli::main` attaches to the console that it was started from.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    raise_malloc_trim_threshold();
    #[cfg(not(target_arch = "wasm32"))]
    init_logger();
    quadcade::cli::main()
}

/// Logs to stderr, only if `RUST_LOG` is set.
#[cfg(not(target_arch = "wasm32"))]
fn init_logger() {
    use std::io::Write;

    use quadcade::arcade::escape_controls;

    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off"))
        .format(|output, record| {
            let message = escape_controls(record.args());
            writeln!(output, "[{} {}] {message}", record.level(), record.target())
        })
        .init();
}

/// Mesa's software drivers allocate and free tens of megabytes a frame. By default glibc returns
/// that memory to the kernel each time, and the page faults cost a seventh of the frame. After a block
/// of this size is freed, glibc retains twice as much (see `M_MMAP_THRESHOLD` in mallopt(3)).
#[cfg(target_os = "linux")]
fn raise_malloc_trim_threshold() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
}

//! Standard output and log records, on the browser's console.

use std::io::{self, Write};

use log::{Level, LevelFilter, Log, Metadata, Record};
use web_sys::console;

use super::page;
use crate::app::WARNING_LOG_TARGET;

/// The destination of reports. Each line is one console message.
pub fn open_stdout() -> impl Write {
    ConsoleWriter::default()
}

#[derive(Default)]
struct ConsoleWriter {
    line: Vec<u8>,
}

impl Write for ConsoleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' {
                console::log_1(&String::from_utf8_lossy(&self.line).as_ref().into());
                self.line.clear();
            } else {
                self.line.push(byte);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Does nothing if the program has its own logger.
pub(super) fn install_logger() {
    if log::set_logger(&ConsoleLogger).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

struct ConsoleLogger;

impl Log for ConsoleLogger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record) {
        let message = record.args().to_string();
        match record.level() {
            _ if record.target() == WARNING_LOG_TARGET => page::report_notice(message),
            Level::Error => console::error_1(&message.into()),
            Level::Warn => console::warn_1(&message.into()),
            _ => console::debug_1(&message.into()),
        }
    }

    fn flush(&self) {}
}

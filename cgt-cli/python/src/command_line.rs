//! The command line, with the interpreter as its host.
//!
//! A command is no [call](crate::call): it has its own limits, progress and signals, and threads
//! that print. So the interpreter's lock is released throughout, and rules take it as they need it.

use std::ffi::OsString;
use std::io::{self, Cursor, Read, Write};
use std::sync::Arc;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use cgt_cli::Host;
use cgt_core::Error;
use parking_lot::Mutex;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;

use crate::call::watch;
use crate::error::exception;
use crate::scripted::error_of;

/// How often Python's signal handlers get a turn. Taking its lock may mean a wait of 5 ms.
const ROUND: Duration = Duration::from_millis(50);

/// Runs a command, and gives its exit code. `streams` is a `_main.Streams`.
#[pyfunction]
pub(crate) fn run_command(
    py: Python<'_>,
    arguments: Vec<OsString>,
    offers_process: bool,
    replaced_games: Vec<(String, String)>,
    streams: Py<PyAny>,
) -> PyResult<u8> {
    let host = Arc::new(Interpreter {
        offers_process,
        replaced_games,
        streams: Arc::new(streams),
        thread: thread::current().id(),
        last_round: Mutex::new(Instant::now()),
    });
    let code = py.detach(|| cgt_cli::run(arguments, host));
    // What came after the command's own error must not end some later call.
    drop(watch::take_raised());
    watch::settle(py)?;
    py.check_signals()?;
    code.map_err(exception)
}

struct Interpreter {
    offers_process: bool,
    replaced_games: Vec<(String, String)>,
    streams: Arc<Py<PyAny>>,
    thread: ThreadId,
    last_round: Mutex<Instant>,
}

impl Interpreter {
    fn stream(&self, method: &'static str) -> Box<Stream> {
        Box::new(Stream {
            streams: Arc::clone(&self.streams),
            method,
            line: Cursor::default(),
        })
    }
}

impl Host for Interpreter {
    fn offers_process(&self) -> bool {
        self.offers_process
    }

    fn must_stop(&self) -> bool {
        if thread::current().id() == self.thread && self.last_round.lock().elapsed() >= ROUND {
            *self.last_round.lock() = Instant::now();
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                watch::raise(raised);
            }
        }
        watch::has_raised()
    }

    fn take_error(&self) -> Option<Error> {
        let raised = watch::take_raised()?;
        Some(Python::attach(|py| {
            error_of(py, &raised, "the game's code")
        }))
    }

    fn forget_interrupt(&self) {
        drop(Python::attach(|py| py.check_signals()));
    }

    fn replaced_games(&self) -> &[(String, String)] {
        &self.replaced_games
    }

    fn stdin(&self) -> Box<dyn Read + Send> {
        self.stream("read_line")
    }

    fn stdout(&self) -> Box<dyn Write> {
        self.stream("write_out")
    }

    fn stderr(&self) -> Box<dyn Write> {
        self.stream("write_err")
    }
}

/// One of Python's standard streams.
struct Stream {
    streams: Arc<Py<PyAny>>,
    method: &'static str,
    /// What is left of the last line read.
    line: Cursor<Vec<u8>>,
}

impl Stream {
    fn call<T>(&self, call: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>) -> io::Result<T> {
        let attached = Python::try_attach(|py| {
            let method = self.streams.bind(py).getattr(self.method);
            method.and_then(call).map_err(|raised| {
                match raised.is_instance_of::<PyKeyboardInterrupt>(py) {
                    true => io::Error::other(Error::interrupted()),
                    false => raised.into(),
                }
            })
        });
        attached.unwrap_or_else(|| Err(io::Error::other("Python has ended")))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.position() == self.line.get_ref().len() as u64 {
            self.line = Cursor::new(self.call(|read| read.call0()?.extract())?);
        }
        self.line.read(buffer)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call(|write| write.call1((bytes,)).map(|_| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

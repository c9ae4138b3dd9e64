//! Errors as the exceptions of `cardwright.errors`, and calling the engine so that any fault is one.

use cardwright_engine::{Diagnostic, Error, STACK_BYTES, contain};
use pyo3::prelude::*;

use crate::data::to_python;

/// With less stack than this left, a call gets a new one. The engine grows it from there.
const ROOM: usize = 2 << 20;

pub fn raised(error: Error) -> PyErr {
    let (class, diagnostics): (_, &[Diagnostic]) = match &error {
        Error::Malformed(_) => ("MalformedError", &[]),
        Error::Refused(_) => ("RefusedError", &[]),
        Error::Script(fault) => ("ScriptError", std::slice::from_ref(fault)),
        Error::Invalid(mistakes) => ("InvalidError", mistakes),
        _ => ("InternalError", &[]),
    };
    Python::attach(|py| {
        let arguments = (error.to_string(), to_python(py, &diagnostics)?);
        py.import("cardwright.errors")?.getattr(class)?.call1(arguments).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}

pub fn malformed(message: impl ToString) -> PyErr {
    raised(Error::Malformed(message.to_string()))
}

/// Calls the engine with stack enough, whatever thread Python is on.
#[inline]
pub fn guarded<T>(work: impl FnOnce() -> cardwright_engine::Result<T>) -> PyResult<T> {
    stacker::maybe_grow(ROOM, STACK_BYTES, || contain(work)).map_err(raised)
}

/// The same for work that may take long. It lets other threads run, and `go_on` turns false at a Ctrl-C.
pub fn patiently<T: Send>(
    py: Python,
    work: impl FnOnce(&dyn Fn() -> bool) -> cardwright_engine::Result<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let signal = std::cell::OnceCell::new();
        let go_on = || {
            let checked = Python::attach(|py| py.check_signals());
            checked.map_err(|error| signal.set(error)).is_ok() && signal.get().is_none()
        };
        let result = guarded(|| work(&go_on));
        signal.into_inner().map_or(result, Err)
    })
}

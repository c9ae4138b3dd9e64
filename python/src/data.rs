//! The engine's values as Python's. They have the same form as in the JSON protocol.

use cardwright_engine::{Decision, Explanation, Output, Reason, Standing};
use cardwright_repl::protocol;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList};
use pyo3::{IntoPyObjectExt, intern};
use serde::Serialize;

pub type Data = PyResult<Py<PyAny>>;

pub fn json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| PyValueError::new_err(error.to_string()))
}

pub fn to_python(py: Python, value: &impl Serialize) -> Data {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    Ok(LOADS.import(py, "json", "loads")?.call1((json(value)?,))?.unbind())
}

/// A loop of games reads these once for each, so they do not go through JSON.
pub fn standings(py: Python, all: &[Standing]) -> Data {
    let one = |standing: &Standing| {
        let fields = PyDict::new(py);
        fields.set_item(intern!(py, "player"), standing.player.to_string())?;
        fields.set_item(intern!(py, "rank"), standing.rank)?;
        fields.set_item(intern!(py, "score"), standing.score)?;
        fields.set_item(intern!(py, "won"), standing.won).map(|()| fields)
    };
    all.iter().map(one).collect::<PyResult<Vec<_>>>()?.into_py_any(py)
}

pub fn decision(py: Python, decision: Option<Decision>) -> Data {
    to_python(py, &decision.as_ref().map(protocol::decision))
}

pub fn options(py: Python, decision: Option<Decision>) -> Data {
    let options = decision.map(|decision| protocol::decision(&decision)["options"].take());
    to_python(py, &options.unwrap_or_else(|| serde_json::json!([])))
}

/// A card, a player or anything else that Python has no form for is given in words.
pub fn output(py: Python, value: &Output) -> Data {
    match value {
        Output::Nothing => Ok(py.None()),
        Output::Bool(flag) => flag.into_py_any(py),
        Output::Int(number) => number.into_py_any(py),
        Output::Text(text) => text.into_py_any(py),
        Output::List(items) => {
            let items = items.iter().map(|item| output(py, item)).collect::<PyResult<Vec<_>>>()?;
            PyList::new(py, items)?.into_py_any(py)
        }
        other => other.to_string().into_py_any(py),
    }
}

pub fn explanation(Explanation { heading, reasons, .. }: Explanation) -> serde_json::Value {
    let reason = |Reason { text, depth, location, .. }| serde_json::json!({ "text": text, "depth": depth, "location": location });
    let reasons: Vec<_> = reasons.into_iter().map(reason).collect();
    serde_json::json!({ "heading": heading, "reasons": reasons })
}

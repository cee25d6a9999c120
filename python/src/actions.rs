//! The moves that Python code gives, checked.

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError},
    intern,
    prelude::*,
    types::{PyBool, PyString},
};
use snakelab_simulator::{names::excerpt, strategies::grid::Direction};

use crate::messages::invalid;

const ACTIONS: &str = "0 to 3 (right, down, left, up)";

/// The direction of an action from 0 to 3.
pub fn action(value: &Bound<'_, PyAny>) -> PyResult<Direction> {
    numbered(value, || format!("action must be an integer from {ACTIONS}"))
}

/// The direction of one of the letters `r d l u`, or of an action. `name` says what the value is, for an error.
pub fn letter_or_action(value: &Bound<'_, PyAny>, name: &str) -> PyResult<Direction> {
    let rule = || format!("{name} must be one of 'r', 'd', 'l' and 'u', or {ACTIONS}");
    if !value.is_instance_of::<PyString>() {
        return numbered(value, rule);
    }
    let letter = value.extract::<char>().ok().map(|letter| letter.to_ascii_lowercase());
    letter.and_then(Direction::from_letter).ok_or_else(|| invalid(broken(rule(), value)))
}

fn numbered(value: &Bound<'_, PyAny>, rule: impl Fn() -> String) -> PyResult<Direction> {
    let wrong_type = || Err(PyTypeError::new_err(broken(rule(), value)));
    match value.extract::<i64>() {
        Ok(_) if value.is_instance_of::<PyBool>() => wrong_type(),
        Ok(number @ 0..4) => Ok(Direction::from_bits(number as u8)),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => wrong_type(),
        _ => Err(invalid(broken(rule(), value))),
    }
}

/// The directions of `count` actions in anything that NumPy can make an array of.
pub fn actions(values: &Bound<'_, PyAny>, count: usize, name: &str) -> PyResult<Vec<Direction>> {
    let py = values.py();
    let array = match values.cast::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => py
            .import("numpy")?
            .call_method1("asarray", (values,))
            .map_err(|error| invalid(format!("{name} must be an array: {error}")))?
            .cast_into()?,
    };
    if !b"iu".contains(&array.dtype().kind()) {
        let dtype = array.dtype();
        return Err(PyTypeError::new_err(format!("{name} must be integers, not of type {dtype}")));
    }
    if array.shape() != [count] {
        let shape = array.getattr("shape")?;
        return Err(invalid(format!("{name} must have the shape ({count},), not {shape}")));
    }
    // The copy is aligned and contiguous, and no other thread can change it.
    let numbers = array.call_method1(intern!(py, "astype"), (numpy::dtype::<i64>(py),))?;
    let numbers = numbers.cast::<PyArray1<i64>>()?.try_readonly()?;
    let numbers = numbers.as_slice()?;
    match numbers.iter().position(|number| !(0..4).contains(number)) {
        Some(index) => {
            let wrong = array.get_item(index)?;
            Err(invalid(format!("{name} must be from {ACTIONS}, not {wrong} at index {index}")))
        }
        None => Ok(numbers.iter().map(|&number| Direction::from_bits(number as u8)).collect()),
    }
}

/// The message for a value that breaks a rule.
fn broken(rule: String, value: &Bound<'_, PyAny>) -> String {
    format!("{rule}, not {}", excerpt(&format!("{value:?}")))
}

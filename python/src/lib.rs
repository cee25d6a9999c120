//! `_snakelab.native`, which the Python package wraps. It converts values and errors, and leaves
//! rules, stepping and statistics to the other crates. Its types are in `_snakelab/native.pyi`.

mod actions;
mod batch;
mod driver;
mod environment;
mod keywords;
mod messages;
mod plot;
mod policy;
mod position;
mod replay;
mod results;
mod run;
mod screen;
mod snapshot;
mod state;
mod teacher;
mod tune;

use pyo3::prelude::*;

#[pymodule]
mod native {
    use std::io::{self, Write};

    use pyo3::prelude::*;
    use snakelab_bench::Origin;
    use snakelab_simulator::Catalog;

    #[pymodule_export]
    use crate::{
        environment::Environments,
        plot::plot,
        position::Position,
        replay::{gif, page},
        results::{Results, saved_records},
        run::{remove, run},
        teacher::{Players, Teacher},
        tune::tune,
    };

    /// Runs the `snakelab` command on `sys.argv`, and gives its exit status.
    #[pyfunction]
    #[pyo3(pass_module)]
    fn main(module: &Bound<'_, PyModule>) -> PyResult<u8> {
        set_library(module)?;
        let arguments = module.py().import("sys")?.getattr("argv")?.extract()?;
        let status = snakelab::main_with(&Catalog::builtin(), arguments);
        // Only a Rust program flushes this as it exits, and it ignores an error too.
        let _ = io::stdout().flush();
        Ok(status)
    }

    /// Makes saved runs name this module as their build, in place of the interpreter.
    #[pyfunction]
    #[pyo3(pass_module)]
    fn set_library(module: &Bound<'_, PyModule>) -> PyResult<()> {
        Origin::set_library(module.filename()?.extract()?);
        Ok(())
    }
}

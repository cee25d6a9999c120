//! Builds strategies for the chip, and pairs each with its version for the host.

mod choice;
mod host;
mod library;
mod sources;
pub mod toolchain;

use std::path::Path;

pub use choice::Choice;
use choice::Description;
pub use library::Library;
use snakelab_simulator::{Arena, Catalog, Entrant};

/// One strategy, for both machines.
#[derive(Clone, Debug)]
pub struct Versions {
    pub chip: Choice,
    pub host: Entrant,
}

/// The strategies that `requests` ask for, as `snakelab run -s` takes them, among the built-in ones
/// and those of the crate in `own_crate`. Each must be able to play on the boards of `arena`.
pub fn enter(
    requests: &[impl AsRef<str>],
    own_crate: Option<&Path>,
    arena: Option<&Arena>,
) -> anyhow::Result<Vec<Versions>> {
    let (library, strategies) = match own_crate {
        Some(folder) => {
            let library = Library::open(folder)?;
            let strategies = host::Program::build(&library)?.enter(requests, arena)?;
            (library, strategies)
        }
        None => (Library::builtin()?, enter_builtin(requests, arena)?),
    };
    let versions = |(strategy, host)| Ok(Versions { chip: Choice::new(&library, strategy)?, host });
    strategies.into_iter().map(versions).collect()
}

fn enter_builtin(
    requests: &[impl AsRef<str>],
    arena: Option<&Arena>,
) -> anyhow::Result<Vec<(Description, Entrant)>> {
    let describe = |entrant: Entrant| {
        arena.map(|arena| entrant.check(arena)).transpose()?;
        let (listing, arguments) = entrant.strategy().expect("a catalog lists only strategies");
        let description = Description {
            name: entrant.name().to_owned(),
            type_path: listing.type_path.to_owned(),
            values: arguments.values().to_vec(),
            is_host_only: listing.about.is_host_only || arguments.are_host_only(),
            state_bytes: listing.state_bytes,
        };
        Ok((description, entrant))
    };
    Catalog::builtin().enter(requests)?.into_iter().map(describe).collect()
}

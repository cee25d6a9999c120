//! `snakelab view`

use std::{
    io::{self, Write},
    net::{Ipv4Addr, TcpListener},
};

use anyhow::Context;
use clap::Args;
use form_urlencoded::Serializer;
use snakelab_bench::{Contest, Lab, request::Selection};
use snakelab_cli::{
    exit::note,
    options::{LabOptions, open_browser},
};
use snakelab_simulator::{Catalog, Seed, numbers::within};

use crate::{
    game::{LogOptions, for_kind, quoted},
    view::{self, Site},
};

#[derive(Args)]
pub struct Options {
    /// Runs by number or label, single players as RUN/NAME, or files of Battlesnake games [default: the list of runs]
    #[arg(value_name = "RUN|FILE")]
    runs: Vec<String>,
    /// Open the games of this seed
    #[arg(long, value_name = "N", requires = "runs", allow_negative_numbers = true, value_parser = within(0..=Seed::MAX))]
    seed: Option<Seed>,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = within(0..=u16::MAX))]
    port: Option<u16>,
    /// Only print the address, and leave the browser alone
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    lab: LabOptions,
    #[command(flatten)]
    log: LogOptions,
}

pub fn execute(options: &Options, catalog: &Catalog) -> anyhow::Result<()> {
    let (mut site, mut runs) = (Site::new(&options.lab.lab, catalog), Vec::new());
    for name in &options.runs {
        match options.log.read(name, &options.lab)? {
            Some(log) => {
                let arguments = quoted(name) + &options.log.flags(&log.plan.contest);
                site.add_log(name, &log, &arguments)?;
            }
            None => runs.push(name.clone()),
        }
    }
    let path = match (runs.first(), options.runs.len()) {
        (Some(first), _) => {
            let lab = options.lab.open()?;
            let seed = options.seed.map(|seed| format!("#seed={seed}")).unwrap_or_default();
            format!("runs?{}{seed}", for_kind!(lab.kind_of(first)?, query(&lab, &runs))?)
        }
        (None, 0) => options.lab.open().map(|_| String::new())?,
        (None, 1) => "logs/1".to_owned(),
        (None, _) => String::new(),
    };

    let port = options.port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port}; give another --port, or none for a free one")
    })?;
    let address = format!("http://{}/{path}", listener.local_addr()?);
    writeln!(io::stdout(), "{address}")?;
    note("Ctrl-C stops it.");
    if !options.no_open {
        open_browser(address.as_ref());
    }
    match view::serve(listener, site)? {}
}

/// Names the runs by their numbers, so that a link keeps its meaning when a label moves on.
fn query<C: Contest>(lab: &Lab, texts: &[String]) -> anyhow::Result<String> {
    let mut query = Serializer::new(String::new());
    for Selection { run, players } in Selection::<C>::all(lab, texts)? {
        if players.len() == run.plan.players.len() {
            query.append_pair("run", &run.id.to_string());
        } else {
            let name = |&it: &usize| ("run", format!("{}/{}", run.id, run.plan.players[it].name));
            query.extend_pairs(players.iter().map(name));
        }
    }
    Ok(query.finish())
}

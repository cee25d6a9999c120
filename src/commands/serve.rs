//! `snakelab serve`

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, TcpListener},
    time::Duration,
};

use anyhow::Context;
use clap::Args;
use snakelab_cli::exit::usage;
use snakelab_simulator::numbers::{duration, within};
use snakelab_versus::{Builtin, api::Server};

#[derive(Args)]
pub struct Options {
    /// random, flood or minimax. minimax searches until its time is up, or until it has used the nodes that it is given
    #[arg(short, long, value_name = "NAME[:KEY=VALUE]", default_value = "minimax")]
    strategy: String,
    /// The port; 0 takes any free one
    #[arg(long, value_name = "N", env = "PORT", default_value = "8000", allow_negative_numbers = true, value_parser = within(0..=u16::MAX))]
    port: u16,
    /// The address to listen on; 0.0.0.0 opens the snake to other machines
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,
    /// The part of a game's timeout that minimax leaves for the round trip [default: half, up to 100]
    #[arg(long, value_name = "MS", allow_negative_numbers = true, value_parser = duration(0))]
    latency: Option<Duration>,
}

pub fn execute(options: &Options) -> anyhow::Result<()> {
    let Options { host, port, latency, .. } = *options;
    let [(name, snake)]: [_; 1] = Builtin::parse(&options.strategy)?
        .try_into()
        .map_err(|_| usage("serve offers one snake, so each parameter takes one value"))?;
    let listener = TcpListener::bind((host, port))
        .with_context(|| format!("cannot listen on port {port} of {host}; see --port"))?;
    writeln!(io::stdout(), "{name} is at http://{}", listener.local_addr()?)?;
    match (Server { snake, latency }).run(listener)? {}
}

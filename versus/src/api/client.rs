//! Asking a running Battlesnake. Nothing that it answers can lead to another address, or take more
//! than its time and a fixed amount of memory.

use std::{
    io,
    net::ToSocketAddrs,
    time::{Duration, Instant},
};

use serde_json::{Map, Value};
use snakelab_simulator::strategies::grid::Direction;
use ureq::{
    Agent, Body, Error,
    config::Config,
    http::{Response, StatusCode, Uri},
};

use super::{Customizations, transport, word};
use crate::Miss;

const MAX_ANSWER_BYTES: u64 = 64 << 10;
/// The most characters of a shout, or of a snake's colour, head or tail.
const MAX_TEXT: usize = 256;
/// This is enough for every seat of 128 games at once.
const MAX_IDLE_CONNECTIONS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Endpoint {
    Index,
    Start,
    Move,
    End,
}

/// The URL of each [`Endpoint`] of a snake.
#[derive(Clone)]
pub(crate) struct Address([Uri; 4]);

impl Address {
    /// Reads a URL, which may lack its `http://`. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const ADVICE: &str = "write it as in http://localhost:8000";
        let rest = match text.trim().split_once("://") {
            None => text.trim(),
            Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => rest,
            Some(_) => {
                return Err("only http:// is supported; run the snake locally, or behind a tunnel");
            }
        };
        let url: Uri = format!("http://{rest}").parse().map_err(|_| ADVICE)?;
        let authority = url.authority().filter(|it| !it.host().is_empty()).ok_or(ADVICE)?;
        if url.port_u16().is_none() && !authority.as_str().ends_with(authority.host()) {
            return Err("its port must be a number up to 65535");
        }
        let query = url.query().map(|query| format!("?{query}")).unwrap_or_default();
        let folder = url.path().trim_end_matches('/');
        let below =
            |name| format!("http://{authority}{folder}/{name}{query}").parse().map_err(|_| ADVICE);
        Ok(Self([url.clone(), below("start")?, below("move")?, below("end")?]))
    }

    fn url(&self, endpoint: Endpoint) -> &Uri {
        &self.0[endpoint as usize]
    }
}

pub(crate) struct Client {
    agent: Agent,
    address: Address,
    timeout: Duration,
    pub customizations: Customizations,
}

/// What came of a request.
pub(crate) struct Reply {
    body: Result<Vec<u8>, Miss>,
    pub time: Duration,
}

impl Client {
    pub fn new(address: Address, timeout: Duration) -> io::Result<Self> {
        let url = address.url(Endpoint::Index);
        let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
        let addresses = (host, url.port_u16().unwrap_or(80)).to_socket_addrs()?.collect();
        let config = Config::builder()
            .proxy(None)
            .accept("")
            .accept_encoding("")
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(timeout))
            .max_idle_connections(MAX_IDLE_CONNECTIONS)
            .max_idle_connections_per_host(MAX_IDLE_CONNECTIONS)
            .user_agent(concat!("snakelab/", env!("CARGO_PKG_VERSION")))
            .build();
        let agent = transport::agent(config, addresses);
        Ok(Self { agent, address, timeout, customizations: Customizations::default() })
    }

    /// Asks for the snake's looks, which shows that it is there.
    pub fn greet(&mut self, timeout: Duration) -> Result<(), Error> {
        let request = self.agent.get(self.address.url(Endpoint::Index));
        let body = read_body(request.config().timeout_global(Some(timeout)).build().call()?)?;
        let fields = fields(&body).unwrap_or_default();
        let [color, head, tail] =
            ["color", "head", "tail"].map(|key| text(&fields, key).unwrap_or_default());
        self.customizations = Customizations { color, head, tail };
        Ok(())
    }

    pub fn post(&self, endpoint: Endpoint, body: &[u8]) -> Reply {
        let start = Instant::now();
        let request = self.agent.post(self.address.url(endpoint)).content_type("application/json");
        let body = request.send(body).and_then(read_body);
        let time = start.elapsed();
        let body = match body {
            _ if time > self.timeout => Err(Miss::Late),
            Ok(body) => Ok(body),
            Err(Error::Timeout(_)) => Err(Miss::Late),
            Err(Error::StatusCode(_)) => Err(Miss::BadStatus),
            Err(Error::BodyExceedsLimit(_)) => Err(Miss::BadAnswer),
            Err(_) => Err(Miss::NoAnswer),
        };
        Reply { body, time }
    }
}

impl Reply {
    /// The move and the shout.
    pub fn into_move(self) -> Result<(Direction, Option<String>), Miss> {
        let fields = fields(&self.body?).ok_or(Miss::BadAnswer)?;
        let answer = text(&fields, "move").ok_or(Miss::BadAnswer)?;
        let direction = Direction::ALL.into_iter().find(|&it| word(it) == answer);
        Ok((direction.ok_or(Miss::BadAnswer)?, text(&fields, "shout").filter(|it| !it.is_empty())))
    }
}

fn read_body(mut response: Response<Body>) -> Result<Vec<u8>, Error> {
    if response.status() != StatusCode::OK {
        return Err(Error::StatusCode(response.status().as_u16()));
    }
    response.body_mut().with_config().limit(MAX_ANSWER_BYTES).read_to_vec()
}

fn fields(body: &[u8]) -> Option<Map<String, Value>> {
    serde_json::from_str(&String::from_utf8_lossy(body)).ok()
}

/// The official engine reads keys in any letter case.
fn text(fields: &Map<String, Value>, key: &str) -> Option<String> {
    let (_, value) = fields.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(key))?;
    Some(value.as_str()?.chars().take(MAX_TEXT).collect())
}

//! A built-in snake behind the API.

use std::{
    net::TcpListener,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use serde_json::json;
use ureq::http::StatusCode;

use super::{
    State,
    http::{self, Request, Response},
    word,
};
use crate::Builtin;

/// Each connection has a thread. More than these wait until one ends.
const MAX_CONNECTIONS: usize = 512;
/// How long the server pauses while it can take no further connection.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);
const DEFAULT_LATENCY: Duration = Duration::from_millis(100);
/// No request keeps a thread searching for longer.
const MAX_THINKING_TIME: Duration = Duration::from_secs(10);

/// Answers for a built-in snake. It keeps nothing between requests, so it can be in any number of games.
#[derive(Clone, Debug)]
pub struct Server {
    /// The snake.
    pub snake: Builtin,
    /// The part of a game's timeout that is left for the round trip. By default that is half, up to 100 ms.
    pub latency: Option<Duration>,
}

impl Server {
    /// Answers every connection to `listener`, until the process ends.
    pub fn run(self, listener: &TcpListener) -> ! {
        let server = Arc::new(self);
        loop {
            let has_room = Arc::strong_count(&server) <= MAX_CONNECTIONS;
            let started =
                has_room.then(|| listener.accept().ok()).flatten().and_then(|(stream, _)| {
                    let server = Arc::clone(&server);
                    let serve = move || http::serve(&stream, |request| server.answer(request));
                    thread::Builder::new().spawn(serve).ok()
                });
            if started.is_none() {
                thread::sleep(RETRY_INTERVAL);
            }
        }
    }

    fn answer(&self, request: &Request) -> Response {
        let body = match (request.method.as_str(), request.path.trim_matches('/')) {
            ("GET", "") => json!({
                "apiversion": "1",
                "author": "snakelab",
                "color": "#009e73",
                "head": "default",
                "tail": "default",
                "version": env!("CARGO_PKG_VERSION"),
            }),
            ("POST", "start" | "end") => json!({}),
            ("POST", "move") => match self.choose(&request.body) {
                Ok(word) => json!({ "move": word }),
                Err(cause) => return Response::refusal(StatusCode::BAD_REQUEST, cause),
            },
            _ => {
                let advice = "a Battlesnake has GET /, and POST /start, /move and /end";
                return Response::refusal(StatusCode::NOT_FOUND, advice);
            }
        };
        Response(StatusCode::OK, body)
    }

    fn choose(&self, body: &[u8]) -> Result<&'static str, Box<dyn std::error::Error>> {
        let start = Instant::now();
        let state: State = serde_json::from_slice(body)?;
        let (position, seat) = state.position()?;
        let timeout = Duration::from_millis(state.timeout_ms().into());
        let latency = self.latency.unwrap_or(DEFAULT_LATENCY.min(timeout / 2));
        let time = timeout.saturating_sub(latency).min(MAX_THINKING_TIME);
        Ok(word(self.snake.choose(&position, seat, state.tag(), Some(start + time))))
    }
}

//! A built-in snake behind the API.

use std::{
    convert::Infallible,
    io, net,
    sync::Arc,
    time::{Duration, Instant},
};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Method, Request, Response, StatusCode,
    body::{Body, Bytes, Incoming},
    header::{
        ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
        ALLOW, CONTENT_TYPE,
    },
};
use serde_json::{Value, json};
use tokio::{task, time};

use super::{
    listener::{READ_TIMEOUT, listen},
    question::{Question, QuestionError},
    word,
};
use crate::Builtin;

const MAX_BODY_BYTES: usize = 1 << 20;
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

/// A status other than success, with its cause.
type Refusal = (StatusCode, String);

impl Server {
    /// Answers every connection to `listener`, until the process ends.
    pub fn run(self, listener: net::TcpListener) -> io::Result<Infallible> {
        let server = Arc::new(self);
        listen(listener, move |request| Arc::clone(&server).respond(request))
    }

    async fn respond(
        self: Arc<Self>,
        request: Request<Incoming>,
    ) -> hyper::http::Result<Response<Full<Bytes>>> {
        let is_index = request.uri().path().trim_matches('/').is_empty();
        let methods = if is_index { "GET, HEAD, OPTIONS" } else { "POST, OPTIONS" };
        // The snake has nothing private, so any page may ask it.
        let response = Response::builder().header(ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        if request.method() == Method::OPTIONS {
            return response
                .status(StatusCode::NO_CONTENT)
                .header(ALLOW, methods)
                .header(ACCESS_CONTROL_ALLOW_METHODS, methods)
                .header(ACCESS_CONTROL_ALLOW_HEADERS, "*")
                .body(Full::default());
        }
        let (response, body) = match self.answer(request).await {
            Ok(body) => (response, body),
            Err((status, cause)) => {
                (response.status(status).header(ALLOW, methods), json!({ "error": cause }))
            }
        };
        response.header(CONTENT_TYPE, "application/json").body(body.to_string().into())
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Value, Refusal> {
        const ADVICE: &str = "a Battlesnake has GET /, and POST /start, /move and /end";
        let (head, body) = request.into_parts();
        let body = read(body).await?;
        let start = Instant::now();
        match (head.method, head.uri.path().trim_matches('/')) {
            (Method::GET | Method::HEAD, "") => Ok(json!({
                "apiversion": "1",
                "author": "snakelab",
                "color": "#009e73",
                "head": "default",
                "tail": "default",
                "version": env!("CARGO_PKG_VERSION"),
            })),
            (Method::POST, "start" | "end") => Ok(json!({})),
            (Method::POST, "move") => {
                match task::spawn_blocking(move || self.choose(&body, start)).await {
                    Ok(Ok(word)) => Ok(json!({ "move": word })),
                    Ok(Err(cause)) => Err((StatusCode::BAD_REQUEST, cause.to_string())),
                    Err(panic) => Err((StatusCode::INTERNAL_SERVER_ERROR, panic.to_string())),
                }
            }
            (_, "" | "start" | "move" | "end") => {
                Err((StatusCode::METHOD_NOT_ALLOWED, ADVICE.into()))
            }
            _ => Err((StatusCode::NOT_FOUND, ADVICE.into())),
        }
    }

    fn choose(&self, body: &[u8], start: Instant) -> Result<&'static str, QuestionError> {
        let question: Question = serde_json::from_slice(body)?;
        let (position, seat) = question.position()?;
        let timeout = question.timeout();
        let latency = self.latency.unwrap_or(DEFAULT_LATENCY.min(timeout / 2));
        let time = timeout.saturating_sub(latency).min(MAX_THINKING_TIME);
        Ok(word(self.snake.choose(&position, seat, question.tag(), Some(start + time))))
    }
}

async fn read(body: Incoming) -> Result<Bytes, Refusal> {
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, "a body may have at most 1 MiB".to_owned());
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match time::timeout(READ_TIMEOUT, Limited::new(body, MAX_BODY_BYTES).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(late) => Err((StatusCode::REQUEST_TIMEOUT, late.to_string())),
    }
}

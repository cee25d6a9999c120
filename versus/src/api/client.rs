//! Asking a running Battlesnake. Nothing that it answers can lead to another address, or take more
//! than its time and a fixed amount of memory.

use std::{
    io::{self, Read},
    net::SocketAddr,
    pin::pin,
    time::Duration,
};

use flate2::read::GzDecoder;
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::{
    Method, Request, Response, StatusCode, Uri,
    body::Bytes,
    client::conn::http1::{Builder, SendRequest},
    header::{CONTENT_ENCODING, CONTENT_TYPE, HeaderValue, LOCATION},
};
use hyper_util::rt::TokioIo;
use snakelab_bots::Clock;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    runtime::Runtime,
    time,
};

use super::{Address, Endpoint, Fault, answer::Answer, tls};
use crate::Miss;

const MAX_ANSWER_BYTES: usize = 1 << 20;
const MAX_REDIRECTS: usize = 10;

/// A runtime that serves its connections on the calling thread, so that a move wakes no other.
pub(crate) fn runtime() -> io::Result<Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

/// A connection to a snake, which is opened whenever it is needed.
pub(crate) struct Connection<'a> {
    address: &'a Address,
    /// The snake's process, if snakelab has started it.
    process: Option<u32>,
    sender: Option<SendRequest<Full<Bytes>>>,
    /// The socket that was reached last.
    pub socket: Option<SocketAddr>,
    /// A lack of snakelab's own, such as of file descriptors, that has failed a request.
    pub own_error: Option<io::Error>,
}

/// What came of a request.
pub(crate) struct Reply {
    pub answer: Result<Answer, Fault>,
    /// The time that the snake is charged.
    pub time: Duration,
}

impl<'a> Connection<'a> {
    pub fn new(address: &'a Address, process: Option<u32>) -> Self {
        Self { address, process, sender: None, socket: None, own_error: None }
    }

    /// Posts `body`, or without one sends `GET`. The wait ends early once `is_stopped`.
    pub async fn ask(
        &mut self,
        endpoint: Endpoint,
        body: Option<Vec<u8>>,
        limit: Duration,
        is_stopped: impl Fn() -> bool,
    ) -> Reply {
        let mut clock = Clock::for_player(limit, self.process);
        let mut exchange = pin!(self.follow_redirects(endpoint, body.map(Bytes::from)));
        while let Some(wait) = clock.next_wait().filter(|_| !is_stopped()) {
            if let Ok(answer) = time::timeout(wait, &mut exchange).await
                && !clock.tick().is_zero()
            {
                return Reply { answer, time: clock.charged() };
            } else if clock.charged() >= limit {
                break;
            }
        }
        let fault = Fault::new(Miss::Late, format!("no answer within {limit:?}"));
        Reply { answer: Err(fault), time: clock.charged() }
    }

    async fn follow_redirects(
        &mut self,
        endpoint: Endpoint,
        mut body: Option<Bytes>,
    ) -> Result<Answer, Fault> {
        let mut target = self.address.target(endpoint).clone();
        for _ in 0..=MAX_REDIRECTS {
            let response = self.exchange(&target, body.as_ref()).await?;
            let status = response.status();
            let Some(location) =
                response.headers().get(LOCATION).filter(|_| status.is_redirection())
            else {
                return unpack(response);
            };
            let location = String::from_utf8_lossy(location.as_bytes());
            target = self.address.follow(&target, &location).ok_or_else(|| {
                let details =
                    format!("status {status}, which does not lead to the snake's own origin");
                Fault::new(Miss::BadStatus, details)
            })?;
            // Like browsers, both engines go on with GET after the older kinds of redirect.
            let kept = [StatusCode::TEMPORARY_REDIRECT, StatusCode::PERMANENT_REDIRECT];
            body.take_if(|_| !kept.contains(&status));
        }
        Err(Fault::new(Miss::BadStatus, format!("more than {MAX_REDIRECTS} redirects")))
    }

    /// A server may close a connection at any time, so what fails on a used one is sent again.
    async fn exchange(
        &mut self,
        target: &Uri,
        body: Option<&Bytes>,
    ) -> Result<Response<Bytes>, Fault> {
        if let Some(sender) = self.sender.take() {
            match self.send(sender, target, body).await {
                Err(fault) if fault.miss == Miss::NoAnswer => {}
                outcome => return outcome,
            }
        }
        let sender = self.connect().await?;
        self.send(sender, target, body).await
    }

    /// The connection is kept only once the whole answer has come, so a late one is never taken for the next.
    async fn send(
        &mut self,
        mut sender: SendRequest<Full<Bytes>>,
        target: &Uri,
        body: Option<&Bytes>,
    ) -> Result<Response<Bytes>, Fault> {
        let mut request = Request::new(Full::new(body.cloned().unwrap_or_default()));
        *request.uri_mut() = target.clone();
        *request.headers_mut() = self.address.headers.clone();
        if body.is_some() {
            *request.method_mut() = Method::POST;
            request
                .headers_mut()
                .insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        sender.ready().await.map_err(no_answer)?;
        let (head, body) = sender.send_request(request).await.map_err(no_answer)?.into_parts();
        let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await.map_err(|error| {
            if error.is::<LengthLimitError>() { too_long() } else { no_answer(error) }
        })?;
        self.sender = Some(sender);
        Ok(Response::from_parts(head, body.to_bytes()))
    }

    async fn connect(&mut self) -> Result<SendRequest<Full<Bytes>>, Fault> {
        let stream = TcpStream::connect(&self.address.sockets[..]).await.map_err(|error| {
            let fault = Fault { was_refused: true, ..no_answer(&error) };
            // Opening a socket needs no server, so a failure of that is snakelab's own.
            self.own_error = tokio::net::TcpSocket::new_v4().err();
            fault
        })?;
        self.socket = stream.peer_addr().ok();
        stream.set_nodelay(true).map_err(no_answer)?;
        match self.address.is_secure {
            true => {
                handshake(tls::secure(stream, &self.address.host()).await.map_err(no_answer)?).await
            }
            false => handshake(stream).await,
        }
    }
}

async fn handshake(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
) -> Result<SendRequest<Full<Bytes>>, Fault> {
    // Servers that are written by hand know only the spelling of the official command, and
    // often read a request in one call.
    let handshake = Builder::new()
        .title_case_headers(true)
        .writev(false)
        .allow_spaces_after_header_name_in_responses(true)
        .allow_obsolete_multiline_headers_in_responses(true)
        .ignore_invalid_headers_in_responses(true)
        .handshake(TokioIo::new(stream));
    let (sender, driver) = handshake.await.map_err(no_answer)?;
    tokio::spawn(driver);
    Ok(sender)
}

fn unpack(response: Response<Bytes>) -> Result<Answer, Fault> {
    let (head, sent) = response.into_parts();
    let mut body = Vec::new();
    if head
        .headers
        .get(CONTENT_ENCODING)
        .is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(b"gzip"))
    {
        // What cannot be unpacked is left incomplete, and so holds no move.
        let _ = GzDecoder::new(&sent[..]).take(MAX_ANSWER_BYTES as u64 + 1).read_to_end(&mut body);
    } else {
        body = sent.into();
    }
    let status = head.status.as_u16();
    if !head.status.is_success() {
        Err(Fault::of_answer(Miss::BadStatus, status, &body))
    } else if body.len() > MAX_ANSWER_BYTES {
        Err(too_long())
    } else {
        Ok(Answer { status, body })
    }
}

fn no_answer(cause: impl ToString) -> Fault {
    Fault::new(Miss::NoAnswer, cause)
}

fn too_long() -> Fault {
    Fault::new(Miss::BadAnswer, format!("a body of more than {} MiB", MAX_ANSWER_BYTES >> 20))
}

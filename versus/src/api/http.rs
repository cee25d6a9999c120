//! As much of an HTTP/1.1 server as the API needs, with a limit on all that a client sends.
//!
//! tiny_http has no such limits: it reads a header of any length, and allocates whatever length a
//! refused request has announced.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpStream},
    time::Duration,
};

use serde_json::{Value, json};
use ureq::http::StatusCode;

const MAX_HEAD_BYTES: u64 = 32 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_BYTES: usize = 1 << 20;
/// A connection that is silent for this long is closed.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
/// How much of a refused request is read, and how long the client may pause in it.
const MAX_DRAINED_BYTES: u64 = 256 << 20;
const DRAIN_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) struct Request {
    pub method: String,
    /// The path, without its query.
    pub path: String,
    pub body: Vec<u8>,
    is_last: bool,
}

pub(super) struct Response(pub StatusCode, pub Value);

impl Response {
    pub fn refusal(status: StatusCode, cause: impl ToString) -> Self {
        Self(status, json!({ "error": cause.to_string() }))
    }

    fn send(&self, mut stream: &TcpStream, is_last: bool) -> io::Result<()> {
        let (status, body) = (self.0, self.1.to_string());
        let connection = if is_last { "close" } else { "keep-alive" };
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: application/json\r\nContent-Length: {}\r\nConnection: {connection}",
            body.len()
        );
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes())
    }
}

/// Answers the requests of a connection until it ends.
pub(super) fn serve(stream: &TcpStream, answer: impl Fn(&Request) -> Response) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(IDLE_TIMEOUT))?;
    stream.set_write_timeout(Some(IDLE_TIMEOUT))?;
    let mut reader = BufReader::new(stream);
    while !reader.fill_buf()?.is_empty() {
        match read_request(&mut reader)? {
            Ok(request) if request.is_last => return answer(&request).send(stream, true),
            Ok(request) => answer(&request).send(stream, false)?,
            Err(refusal) => {
                refusal.send(stream, true)?;
                // Closing with unread input would reset the connection, and lose the answer.
                stream.shutdown(Shutdown::Write)?;
                stream.set_read_timeout(Some(DRAIN_TIMEOUT))?;
                return io::copy(&mut reader.take(MAX_DRAINED_BYTES), &mut io::sink()).map(drop);
            }
        }
    }
    Ok(())
}

/// The next request, or the answer that refuses it.
fn read_request(reader: &mut BufReader<&TcpStream>) -> io::Result<Result<Request, Response>> {
    let refuse = |status, cause: &str| Ok(Err(Response::refusal(status, cause)));
    let mut head = Vec::new();
    let mut limited = reader.take(MAX_HEAD_BYTES);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if limited.read_until(b'\n', &mut head)? == 0 {
            return refuse(
                StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
                "the headers must end within 32 KiB",
            );
        }
    }
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return refuse(StatusCode::BAD_REQUEST, "this is not HTTP/1.1");
    }
    let header = |name: &str| {
        let header =
            request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(header.value).to_ascii_lowercase())
    };
    if header("transfer-encoding").is_some() {
        return refuse(StatusCode::LENGTH_REQUIRED, "a body needs a Content-Length");
    }
    let Ok(length @ ..=MAX_BODY_BYTES) = header("content-length").map_or(Ok(0), |it| it.parse())
    else {
        return refuse(
            StatusCode::PAYLOAD_TOO_LARGE,
            "Content-Length must be a number up to 1 MiB",
        );
    };
    if header("expect").is_some_and(|it| it == "100-continue") {
        reader.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; length];
    reader.read_exact(&mut body)?;
    Ok(Ok(Request {
        method: request.method.unwrap_or_default().to_owned(),
        path: request.path.and_then(|it| it.split('?').next()).unwrap_or_default().to_owned(),
        body,
        is_last: request.version == Some(0) || header("connection").is_some_and(|it| it == "close"),
    }))
}

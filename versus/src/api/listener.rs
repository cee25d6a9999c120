//! The loop that takes the connections of an HTTP server.

use std::{convert::Infallible, io, net, time::Duration};

use http_body_util::Full;
use hyper::{
    Request, Response,
    body::{Bytes, Incoming},
    server::conn::http1::Builder,
    service::service_fn,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::{net::TcpListener, task, time};

use super::runtime;

const MAX_HEAD_BYTES: usize = 32 << 10;
/// A connection is closed if a request's head or body takes longer than this to come.
pub(super) const READ_TIMEOUT: Duration = Duration::from_secs(120);
/// How long the rest of a refused request is read.
const DRAIN_TIME: Duration = Duration::from_secs(5);
/// How long the server pauses while it can take no further connection.
const RETRY_INTERVAL: Duration = Duration::from_millis(10);

/// Answers every request to `listener`, until the process ends.
pub fn listen<F>(
    listener: net::TcpListener,
    respond: impl Fn(Request<Incoming>) -> F + Clone + Send + 'static,
) -> io::Result<Infallible>
where
    F: Future<Output = hyper::http::Result<Response<Full<Bytes>>>> + Send + 'static,
{
    listener.set_nonblocking(true)?;
    runtime()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            let Ok((mut stream, _)) = listener.accept().await else {
                time::sleep(RETRY_INTERVAL).await;
                continue;
            };
            let service = service_fn(respond.clone());
            // An error here concerns only its own connection, whose client sees it.
            task::spawn(async move {
                let _ = stream.set_nodelay(true);
                let connection = Builder::new()
                    .timer(TokioTimer::new())
                    .header_read_timeout(READ_TIMEOUT)
                    .max_buf_size(MAX_HEAD_BYTES)
                    .half_close(true)
                    .title_case_headers(true)
                    .serve_connection(TokioIo::new(&mut stream), service);
                let _ = connection.await;
                // Closing with unread input would reset the connection, and lose the answer.
                let mut sink = tokio::io::sink();
                let _ = time::timeout(DRAIN_TIME, tokio::io::copy(&mut stream, &mut sink)).await;
            });
        }
    })
}

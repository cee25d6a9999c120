//! The server of `snakelab view`: who may ask, and what each address gives.

mod site;

use std::{convert::Infallible, io, net::TcpListener, sync::Arc};

use http_body_util::Full;
use hyper::{
    HeaderMap, Method, Response, StatusCode, Uri,
    body::Bytes,
    header::{ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
    http::request::Parts,
};
use snakelab_versus::api::listen;
use tokio::task;

pub use site::Site;

struct Reply {
    status: StatusCode,
    kind: &'static str,
    body: String,
}

impl Reply {
    fn text(status: StatusCode, body: impl ToString) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: body.to_string() }
    }

    fn page(status: StatusCode, body: String) -> Self {
        Self { status, kind: "text/html; charset=utf-8", body }
    }

    fn json(body: String) -> Self {
        Self { status: StatusCode::OK, kind: "application/json", body }
    }

    fn into_response(self) -> hyper::http::Result<Response<Full<Bytes>>> {
        Response::builder()
            .status(self.status)
            .header(CONTENT_TYPE, self.kind)
            .header(ALLOW, "GET, HEAD")
            .header(CACHE_CONTROL, "no-store")
            .header(X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(CONTENT_SECURITY_POLICY, "frame-ancestors 'none'")
            .header("cross-origin-resource-policy", "same-origin")
            .body(self.body.into())
    }
}

/// Serves a site until the process ends.
pub fn serve(listener: TcpListener, site: Site) -> io::Result<Infallible> {
    let site = Arc::new(site);
    listen(listener, move |request| {
        let (site, (head, _)) = (Arc::clone(&site), request.into_parts());
        async move {
            let reply = task::spawn_blocking(move || answer(&site, &head)).await;
            let failure = |panic| Reply::text(StatusCode::INTERNAL_SERVER_ERROR, panic);
            reply.unwrap_or_else(failure).into_response()
        }
    })
}

fn answer(site: &Site, request: &Parts) -> Reply {
    if !is_from_own_page(&request.headers) || request.uri.authority().is_some() {
        let rule = "snakelab view answers only its own pages, at 127.0.0.1 or localhost";
        Reply::text(StatusCode::FORBIDDEN, rule)
    } else if ![Method::GET, Method::HEAD].contains(&request.method) {
        Reply::text(StatusCode::METHOD_NOT_ALLOWED, "snakelab view only reads")
    } else {
        route(site, &request.uri)
            .unwrap_or_else(|| Reply::text(StatusCode::NOT_FOUND, "there is no such page; see /"))
    }
}

/// Another site could point its own name at this machine, or have the browser ask for it. Any port
/// will do, since a tunnel may have another at its near end.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
    let Some(host) = header("host") else { return false };
    let name =
        host.rsplit_once(':').filter(|it| it.1.parse::<u16>().is_ok()).map_or(host, |it| it.0);
    let is_link = header("sec-fetch-dest") == Some("document");
    ["127.0.0.1", "localhost"].contains(&name)
        && header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && (is_link
            || header("sec-fetch-site").is_none_or(|it| ["same-origin", "none"].contains(&it)))
}

fn route(site: &Site, address: &Uri) -> Option<Reply> {
    let values = |key: &str| {
        let pairs = form_urlencoded::parse(address.query().unwrap_or_default().as_bytes());
        Vec::from_iter(pairs.filter(|pair| pair.0 == key).map(|pair| pair.1.into_owned()))
    };
    // A page that is open gives the revision that it has.
    let since = values("since").pop();
    Some(match Vec::from_iter(address.path().split('/').skip(1))[..] {
        [""] => site.list(since.as_deref()),
        ["runs"] => site.runs(&values("run"), &values("pair"), since.as_deref()),
        ["logs", number] => site.log(number.parse().ok()?, since.as_deref())?,
        ["games", run, seating, seed] => {
            site.game(run.parse().ok()?, (seed.parse().ok()?, seating.parse().ok()?))
        }
        ["rows", run, from] => site.rows(run.parse().ok()?, from.parse().ok()?),
        _ => return None,
    })
}

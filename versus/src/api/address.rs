//! Where a Battlesnake is.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs},
};

use base64::prelude::*;
use fluent_uri::UriRef;
use hyper::{
    HeaderMap, Uri,
    header::{ACCEPT_ENCODING, AUTHORIZATION, HOST, HeaderValue, USER_AGENT},
    http::uri::Authority,
};
use percent_encoding::percent_decode_str;
use snakelab_common::login;

const LOOPBACK: [IpAddr; 2] = [IpAddr::V4(Ipv4Addr::LOCALHOST), IpAddr::V6(Ipv6Addr::LOCALHOST)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Endpoint {
    Index,
    Start,
    Move,
    End,
}

pub(crate) struct Address {
    pub(super) is_secure: bool,
    authority: Authority,
    /// The path and query of each [`Endpoint`].
    targets: [Uri; 4],
    /// The headers of every request.
    pub(super) headers: HeaderMap,
    /// The sockets that are tried in turn. No other is ever contacted.
    pub sockets: Vec<SocketAddr>,
}

impl Address {
    /// Reads a URL, which may lack its `http://`. The error says what is wrong with it.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        const ADVICE: &str = "write it as in http://localhost:8000";
        let (login, url) = login::split(text.trim());
        let (scheme, rest) = url.split_once("://").unwrap_or(("http", &url));
        let is_secure = scheme.eq_ignore_ascii_case("https");
        if !is_secure && !scheme.eq_ignore_ascii_case("http") {
            return Err("it must begin with http:// or https://");
        }
        let url: Uri = format!("http://{rest}").parse().map_err(|_| ADVICE)?;
        let authority = url.authority().filter(|it| !it.host().is_empty()).ok_or(ADVICE)?.clone();
        if url.port_u16().is_none() && !authority.as_str().ends_with(authority.host()) {
            return Err("its port must be a number up to 65535");
        }
        let query = url.query().map(|query| format!("?{query}")).unwrap_or_default();
        let target = |path: &str| format!("{path}{query}").parse().map_err(|_| ADVICE);
        let below = |name| target(&format!("{}/{name}", url.path().trim_end_matches('/')));
        let targets = [target(url.path())?, below("start")?, below("move")?, below("end")?];

        let mut headers = HeaderMap::new();
        headers.insert(HOST, authority.as_str().parse().map_err(|_| ADVICE)?);
        let agent = concat!("snakelab/", env!("CARGO_PKG_VERSION"));
        headers.insert(USER_AGENT, HeaderValue::from_static(agent));
        headers.insert(ACCEPT_ENCODING, HeaderValue::from_static("gzip"));
        if let Some(login) = login {
            let (user, password) = login.split_once(':').unwrap_or((login, ""));
            let pair = Vec::from_iter(percent_decode_str(&format!("{user}:{password}")));
            let value = format!("Basic {}", BASE64_STANDARD.encode(pair));
            headers.insert(AUTHORIZATION, value.parse().map_err(|_| ADVICE)?);
        }
        Ok(Self { is_secure, authority, targets, headers, sockets: Vec::new() })
    }

    /// Looks up its host. `localhost` is both loopback addresses, whichever the system lists.
    pub fn resolved(self) -> io::Result<Self> {
        let (host, port) = self.host_and_port(&self.authority);
        let sockets = match host.as_str() {
            "localhost" => LOOPBACK.map(|ip| (ip, port).into()).into(),
            host => (host, port).to_socket_addrs()?.collect(),
        };
        Ok(Self { sockets, ..self })
    }

    /// A port of this machine, on either loopback address.
    pub fn local(port: u16) -> Self {
        let address = Self::parse(&format!("{}:{port}", LOOPBACK[0])).expect("this is a URL");
        Self { sockets: LOOPBACK.map(|ip| (ip, port).into()).into(), ..address }
    }

    pub(super) fn target(&self, endpoint: Endpoint) -> &Uri {
        &self.targets[endpoint as usize]
    }

    /// The target to which a redirect from `target` leads, unless that is of another origin.
    pub(super) fn follow(&self, target: &Uri, location: &str) -> Option<Uri> {
        let scheme = if self.is_secure { "https" } else { "http" };
        let base = fluent_uri::Uri::parse(format!("{scheme}://{}{target}", self.authority)).ok()?;
        let url = UriRef::parse(location).ok()?.resolve_against(&base).ok()?;
        let url: Uri = url.as_str().parse().ok()?;
        let is_same_origin = url.scheme_str() == Some(scheme)
            && self.host_and_port(url.authority()?) == self.host_and_port(&self.authority);
        url.path_and_query().filter(|_| is_same_origin)?.to_string().parse().ok()
    }

    pub(super) fn host(&self) -> String {
        self.host_and_port(&self.authority).0
    }

    fn host_and_port(&self, authority: &Authority) -> (String, u16) {
        let host = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        (host, authority.port_u16().unwrap_or(if self.is_secure { 443 } else { 80 }))
    }
}

//! `https://`, with the system's trusted certificates.

use std::{
    io,
    sync::{Arc, LazyLock},
};

use tokio::net::TcpStream;
use tokio_rustls::{
    TlsConnector,
    client::TlsStream,
    rustls::{ClientConfig, RootCertStore, crypto::ring, pki_types::ServerName},
};

static CONNECTOR: LazyLock<TlsConnector> = LazyLock::new(|| {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum ciphers, but builds in seconds and needs no CMake"
    )]
    let builder = ClientConfig::builder_with_provider(ring::default_provider().into());
    let builder =
        builder.with_safe_default_protocol_versions().expect("ring has the usual ciphers");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth()).into()
});

/// Secures a connection, whose other end must show that it is `host`.
pub(super) async fn secure(stream: TcpStream, host: &str) -> io::Result<TlsStream<TcpStream>> {
    let name = ServerName::try_from(host.to_owned()).map_err(io::Error::other)?;
    CONNECTOR.connect(name, stream).await
}

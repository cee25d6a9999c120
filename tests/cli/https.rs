//! Battlesnakes behind `https://`.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::Arc,
    thread,
};

use tokio_rustls::rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivateKeyDer};

use crate::{Lab, mock_snake::PATIENT};

/// Answers every request with a move.
fn serve(stream: TcpStream, config: Arc<ServerConfig>) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let mut stream =
        BufReader::new(StreamOwned::new(ServerConnection::new(config).unwrap(), stream));
    while !stream.fill_buf()?.is_empty() {
        let head = Vec::from_iter(
            stream.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty()),
        );
        let length = head.iter().find_map(|it| it.strip_prefix("Content-Length: ")?.parse().ok());
        stream.read_exact(&mut vec![0; length.unwrap_or(0)])?;
        stream
            .get_mut()
            .write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 15\r\n\r\n{\"move\":\"left\"}")?;
    }
    Ok(())
}

#[test]
fn a_snake_plays_only_if_its_certificate_is_trusted_and_for_its_host() {
    let own = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let key = PrivateKeyDer::Pkcs8(own.signing_key.serialize_der().into());
    #[expect(deprecated, reason = "ring is the only provider in this build")]
    let builder = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(builder.with_single_cert(vec![own.cert.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let config = Arc::clone(&config);
            thread::spawn(move || serve(stream, config));
        }
    });

    let lab = Lab::new();
    lab.write("trusted.pem", &own.cert.pem());
    let versus = |host| {
        format!(
            "versus --url mine=https://{host}:{port} -s random --games 1 --replays --format jsonl {PATIENT}"
        )
    };
    let trusting =
        |host| lab.process(&versus(host)).env("SSL_CERT_FILE", "trusted.pem").output().unwrap();
    let records = String::from_utf8(trusting("localhost").stdout).unwrap();
    assert!(records.contains("\"path\":\"ll") && !records.contains("\"missed\":1"), "{records}");
    assert!(
        String::from_utf8_lossy(&trusting("127.0.0.1").stderr).contains("invalid peer certificate")
    );
    lab.assert_says(&versus("localhost"), 2, "invalid peer certificate");
}

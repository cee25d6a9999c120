//! A Battlesnake on loopback whose every byte a test decides.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use serde_json::Value;

pub struct MockSnake {
    pub url: String,
    requests: Arc<Mutex<Vec<(String, Value)>>>,
}

pub fn reply(mut stream: &TcpStream, status: &str, body: &str) -> io::Result<()> {
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes(),
    )
}

impl MockSnake {
    /// `on_move` answers each request for a move. Its error closes the connection.
    pub fn start(
        on_move: impl Fn(&Value, &TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (requests, on_move) = (Arc::new(Mutex::new(Vec::new())), Arc::new(on_move));
        let snake = Self { url, requests: Arc::clone(&requests) };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (requests, on_move) = (Arc::clone(&requests), Arc::clone(&on_move));
                thread::spawn(move || {
                    let mut reader = BufReader::new(&stream);
                    while let Some((line, state)) = read_request(&mut reader) {
                        requests.lock().unwrap().push((line.clone(), state.clone()));
                        match line.contains("/move") {
                            true => on_move(&state, &stream),
                            false => {
                                reply(&stream, "200 OK", r#"{"apiversion":"1","color":"<b>"}"#)
                            }
                        }?;
                    }
                    io::Result::Ok(())
                });
            }
        });
        snake
    }

    /// The method and path, and the body, of each request so far.
    pub fn requests(&self) -> Vec<(String, Value)> {
        self.requests.lock().unwrap().clone()
    }
}

fn read_request(reader: &mut BufReader<&TcpStream>) -> Option<(String, Value)> {
    let head =
        Vec::from_iter(reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
    let header =
        |name| head.iter().find_map(|it| Some(it.to_lowercase().strip_prefix(name)?.to_owned()));
    let mut body = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;
    // Flask and Express read no body without this header.
    assert!(body.is_empty() || header("content-type: ").unwrap() == "application/json");
    let line = head.first()?.strip_suffix(" HTTP/1.1")?.to_owned();
    Some((line, serde_json::from_slice(&body).unwrap_or_default()))
}

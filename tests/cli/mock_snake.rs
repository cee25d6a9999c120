//! A Battlesnake on loopback whose every byte a test decides.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
};

use serde_json::{Value, json};

/// This is long enough for a busy machine, in the tests where no snake is meant to be late.
pub const PATIENT: &str = "--timeout 60s";

pub struct MockSnake {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    is_down: Arc<AtomicBool>,
    /// What it announces.
    pub version: Arc<Mutex<String>>,
}

#[derive(Clone)]
pub struct Request {
    /// The method and the path.
    pub line: String,
    pub headers: Vec<String>,
    pub state: Value,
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
        Self::with_start(|| {}, on_move)
    }

    /// Like [`Self::start`], and calls `on_start` before it answers each `/start`.
    pub fn with_start(
        on_start: impl Fn() + Send + Sync + 'static,
        on_move: impl Fn(&Value, &TcpStream) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        let on_start = Arc::new(on_start);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (requests, on_move) = (Arc::new(Mutex::new(Vec::new())), Arc::new(on_move));
        let is_down = Arc::new(AtomicBool::new(false));
        let version = Arc::new(Mutex::new(String::new()));
        let snake = Self {
            url,
            requests: Arc::clone(&requests),
            is_down: Arc::clone(&is_down),
            version: Arc::clone(&version),
        };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (requests, on_move) = (Arc::clone(&requests), Arc::clone(&on_move));
                let (is_down, on_start) = (Arc::clone(&is_down), Arc::clone(&on_start));
                let version = Arc::clone(&version);
                thread::spawn(move || {
                    let mut reader = BufReader::new(&stream);
                    while let Some(request) = read_request(&mut reader)
                        && !is_down.load(Ordering::SeqCst)
                    {
                        requests.lock().unwrap().push(request.clone());
                        request.line.contains("/start").then(&*on_start);
                        match request.line.contains("/move") {
                            true => on_move(&request.state, &stream),
                            false => {
                                let version = version.lock().unwrap().clone();
                                let about =
                                    json!({"apiversion": "1", "color": "<b>", "version": version});
                                reply(&stream, "200 OK", &about.to_string())
                            }
                        }?;
                    }
                    io::Result::Ok(())
                });
            }
        });
        snake
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// While it is down, it closes each connection without an answer.
    #[cfg(unix)]
    pub fn set_down(&self, is_down: bool) {
        self.is_down.store(is_down, Ordering::SeqCst);
    }
}

/// Goes round a square until it starves.
pub fn circle(state: &Value) -> String {
    let word = ["up", "right", "down", "left"][state["turn"].as_u64().unwrap() as usize % 4];
    format!(r#"{{"move":"{word}"}}"#)
}

/// Like servers that are written by hand, this knows headers only as the official command spells them.
fn read_request(reader: &mut BufReader<&TcpStream>) -> Option<Request> {
    let mut head = reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let line = head.next()?.strip_suffix(" HTTP/1.1")?.to_owned();
    let headers = Vec::from_iter(head);
    let header = |name| headers.iter().find_map(|it| it.strip_prefix(name));
    let mut body = vec![0; header("Content-Length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body).ok()?;
    // Flask and Express read no body without this header.
    assert!(body.is_empty() || header("Content-Type: ") == Some("application/json"));
    Some(Request { line, headers, state: serde_json::from_slice(&body).unwrap_or_default() })
}

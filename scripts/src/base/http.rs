//! Just enough HTTP to exchange JSON with a browser extension.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::cancel::Cancel;
use super::error::{self, Context};
use super::files::MAX_TEXT_BYTES;
use super::os;

const MAX_HEAD_BYTES: u64 = 16 << 10;
/// Past this many, the oldest connection is cut.
const MAX_CONNECTIONS: usize = 64;
const REQUEST_TIME: Duration = Duration::from_secs(3);

/// An HTTP status and the reason for it.
pub type Refusal = (u16, String);

#[derive(Debug, PartialEq)]
pub enum Request {
    /// With this JSON.
    Post(Vec<u8>),
    /// The CPH Submit extension asks whether there is anything to submit.
    AskForSubmission,
}

/// Hands `handle` each request that no web page sent, or the reason for refusing it, one at a time
/// and until it is `finished`. It gives the text of the reply. Slow clients do not hold up the others.
pub fn serve(
    listener: &TcpListener,
    finished: &AtomicBool,
    handle: impl FnMut(Result<Request, Refusal>) -> Result<String, Refusal> + Send,
) -> error::Result<()> {
    let handle = Mutex::new(handle);
    let answer = |stream: &TcpStream| {
        let request = BufReader::new(Timed { stream, deadline: Instant::now() + REQUEST_TIME });
        let body = parse_request(request, stream);
        if finished.load(SeqCst) {
            return;
        }
        let handled = handle.lock().unwrap_or_else(PoisonError::into_inner)(body);
        let (status, message) = handled.map_or_else(|refusal| refusal, |reply| (200, reply));
        respond(stream, status, &message);
    };
    listener.set_nonblocking(true).needed("a socket")?;
    thread::scope(|scope| {
        let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
        while !finished.load(SeqCst) && !os::interrupt::is_pending() {
            os::await_client(listener, Duration::from_millis(50));
            let Ok((stream, _)) = listener.accept() else { continue };
            _ = stream.set_nonblocking(false);
            let stream = Arc::new(stream);
            open.retain(|stream| stream.strong_count() > 0);
            open.push_back(Arc::downgrade(&stream));
            if open.len() > MAX_CONNECTIONS
                && let Some(oldest) = open.pop_front()
            {
                hang_up(&oldest);
            }
            scope.spawn(move || answer(&stream));
        }
        for stream in &open {
            hang_up(stream);
        }
    });
    Cancel::default().check()
}

/// Ends the wait for a request. A connection that is already gone needs nothing.
fn hang_up(stream: &Weak<TcpStream>) {
    if let Some(stream) = stream.upgrade() {
        _ = stream.shutdown(Shutdown::Read);
    }
}

fn respond(mut stream: &TcpStream, status: u16, message: &str) {
    let phrase = if status == 200 { "OK" } else { "Refused" };
    let response = format!(
        "HTTP/1.1 {status} {phrase}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n{message}\n",
        message.len() + 1
    );
    // A client that has gone needs no answer.
    _ = stream.set_write_timeout(Some(REQUEST_TIME));
    _ = stream.write_all(response.as_bytes());
    _ = stream.shutdown(Shutdown::Write);
    // Closing with bytes unread would reset the connection and could lose the response.
    let deadline = Instant::now() + Duration::from_millis(200);
    _ = io::copy(&mut Timed { stream, deadline }, &mut io::sink());
}

fn parse_request(mut request: impl BufRead, mut reply: impl Write) -> Result<Request, Refusal> {
    let head = read_head(&mut request)?;
    let field = |name: &str| -> Option<&str> {
        let mut fields = head[1..].iter().filter_map(|line| line.split_once(':'));
        fields.find(|field| field.0.trim() == name).map(|field| field.1.trim())
    };
    let is_asking = head[0].starts_with("get /getsubmit ") && field("cph-submit") == Some("true");
    if !head[0].starts_with("post ") && !is_asking {
        return refuse(405, "only POST is accepted");
    }
    // Sandboxed frames and local files send "null".
    if field("origin").is_some_and(|origin| origin.starts_with("http") || origin == "null") {
        return refuse(403, "requests from web pages are not accepted");
    }
    if is_asking {
        // A page whose own name leads here sends no origin.
        let host = field("host").unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
        let is_local = ["localhost:", "127.0.0.1:", "[::1]:", "localhost"].contains(&host);
        return if is_local {
            Ok(Request::AskForSubmission)
        } else {
            refuse(403, "ask for localhost")
        };
    }
    let media_type = field("content-type").and_then(|value| value.split(';').next());
    if media_type.map(str::trim) != Some("application/json") {
        return refuse(415, "Content-Type must be application/json");
    }
    let Some(length) = field("content-length") else {
        return refuse(411, "Content-Length is required");
    };
    let Ok(length) = length.parse::<u128>() else {
        return refuse(400, "Content-Length is not a number");
    };
    if length > MAX_TEXT_BYTES.into() {
        return refuse(413, &format!("the body is over {} MB", MAX_TEXT_BYTES >> 20));
    }
    if field("expect") == Some("100-continue") {
        _ = reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    let mut body = Vec::new();
    request.take(length as u64).read_to_end(&mut body).map_err(stalled)?;
    if body.len() as u128 == length {
        Ok(Request::Post(body))
    } else {
        refuse(400, "the body is cut off")
    }
}

/// The request line and the header lines, in lower case. There is at least one.
fn read_head(request: &mut impl BufRead) -> Result<Vec<String>, Refusal> {
    let mut request = request.take(MAX_HEAD_BYTES);
    let mut head: Vec<String> = Vec::new();
    loop {
        let mut line = Vec::new();
        request.read_until(b'\n', &mut line).map_err(stalled)?;
        match String::from_utf8_lossy(&line).trim().to_ascii_lowercase() {
            _ if request.limit() == 0 => return refuse(431, "the headers are over 16 KB"),
            _ if !line.ends_with(b"\n") => return refuse(400, "the request is cut off"),
            text if text.is_empty() && !head.is_empty() => return Ok(head),
            text => head.push(text),
        }
    }
}

fn refuse<T>(status: u16, reason: &str) -> Result<T, Refusal> {
    Err((status, reason.to_owned()))
}

fn stalled(_: io::Error) -> Refusal {
    (408, format!("the request did not arrive whole within {REQUEST_TIME:?}"))
}

/// One deadline for the whole request, so that a trickle of bytes cannot hold it open.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error, which is the right result here.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &[u8] =
        b"POST / HTTP/1.1\r\ncontent-TYPE: application/json; charset=utf-8\r\nContent-Length: 2\r\n\r\n{}";

    #[test]
    fn only_a_whole_request_yields_a_body() {
        assert_eq!(parse_request(GOOD, io::sink()), Ok(Request::Post(b"{}".to_vec())));
        for end in 0..GOOD.len() {
            assert_eq!(parse_request(&GOOD[..end], io::sink()).unwrap_err().0, 400);
        }
        for seed in 0..3000 {
            let mut rng = testkit::Rng::from_seed(seed);
            let mut request = GOOD.to_vec();
            request[rng.range(0..GOOD.len())] = rng.range(0..=255);
            match parse_request(&request[..], io::sink()) {
                Ok(read) => {
                    assert!(matches!(read, Request::Post(body) if body.len() <= 2), "seed {seed}")
                }
                Err((status, _)) => assert!((400..500).contains(&status), "seed {seed}"),
            }
        }
    }
}

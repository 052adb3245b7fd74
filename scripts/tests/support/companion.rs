//! Playing the part of the Competitive Companion extension.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};

use super::{Running, Sandbox};

pub fn posting(name: &str, url: &str, batch_size: usize) -> String {
    format!(
        r#"{{"name":"{name}","group":"G","url":"{url}","memoryLimit":64,"timeLimit":1500,"new":[{{}}],
        "tests":[{{"input":"1 2\r\n","output":"3"}}],"input":{{"type":"stdin"}},"output":{{"type":"stdout"}},
        "batch":{{"id":"b1","size":{batch_size}}}}}"#
    )
}

/// The running listener, and its address.
pub fn listen(sandbox: &Sandbox) -> (Running, String) {
    let running = sandbox.start("import --port 0 --once");
    let greeting = running.read_until("Listening on 127.0.0.1:");
    (running, greeting.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned())
}

pub fn post(address: &str, headers: &str, body: &str) -> String {
    let length = body.len();
    status(
        address,
        &format!("POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"),
    )
}

pub fn status(address: &str, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let mut response = String::new();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response[9..12].to_owned()
}

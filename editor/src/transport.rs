//! Messages in. Unlike the protocol crate's reader, this one goes on after one that is damaged.

use std::io::{self, BufRead, Read};

use lsp_server::Message;

const MOST_BYTES: u64 = 64 << 20;
const LONGEST_HEADER: u64 = 1024;

/// The next message, or why it is none; `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Message, String>> {
    let (mut length, mut line) = (None, Vec::new());
    let length = loop {
        line.clear();
        input.take(LONGEST_HEADER).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let header = String::from_utf8_lossy(&line).trim().to_lowercase();
        // After a wrong length, a header may follow the rest of a body on its line.
        match (header.rsplit_once("content-length:"), length) {
            (Some((_, number)), _) => length = number.trim().parse::<u64>().ok(),
            (None, Some(length)) if header.is_empty() => break length,
            _ => {}
        }
    };
    if length > MOST_BYTES {
        io::copy(&mut input.take(length), &mut io::sink()).ok()?;
        return Some(Err(format!("a message may have {MOST_BYTES} bytes")));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(|error| error.to_string()))
}

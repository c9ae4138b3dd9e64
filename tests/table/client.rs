//! A server in a folder of its own, and a client that does what the page does.
#![allow(dead_code, reason = "the benchmark uses a part of it")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

pub struct Server {
    pub folder: TempDir,
    args: Vec<String>,
    process: Option<Child>,
    pub link: String,
}

impl Server {
    /// It plays `script` as the pack `mine`.
    pub fn with(script: &str, args: &[&str]) -> Self {
        let args = args.iter().map(|&arg| arg.to_owned()).collect();
        let mut server =
            Self { folder: TempDir::new().unwrap(), args, process: None, link: String::new() };
        server.write("game.rhai", script);
        server.start();
        server
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.folder.path().join("mine").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cardwright"));
        command
            .current_dir(self.folder.path())
            .env("CARDWRIGHT_STATE", self.folder.path().join("state"));
        command
    }

    pub fn start(&mut self) {
        let mut command = self.command();
        command.args(["--pack", "mine", "table", "--port", "0", "--no-open"]).args(&self.args);
        let errors = fs::File::create(self.folder.path().join("errors")).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(errors).spawn().unwrap();
        self.link = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        self.process = Some(process);
    }

    /// Gives what it wrote to standard error.
    pub fn kill(&mut self) -> String {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
        fs::read_to_string(self.folder.path().join("errors")).unwrap()
    }

    pub fn address(&self) -> &str {
        self.link.split('/').nth(2).unwrap()
    }

    /// Only the key of `link` counts, since it may be a proxy's.
    pub fn visit(&self, link: &str) -> Client {
        self.try_visit(link).unwrap()
    }

    pub fn try_visit(&self, link: &str) -> Result<Client, String> {
        let stream = TcpStream::connect(self.address()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://{}/t/{}/socket", self.address(), link.rsplit('/').next().unwrap());
        let (socket, _) = tungstenite::client(url, stream).map_err(|error| error.to_string())?;
        let mut client =
            Client { socket, state: Value::Null, log: Vec::new(), heard: Vec::new(), requests: 0 };
        client.until(|state| !state.is_null());
        Ok(client)
    }

    /// Opens a table with people in two seats, or as `order` says. Gives its host.
    pub fn open(&self, order: Value) -> Client {
        let mut whole =
            json!({ "do": "open", "pack": "mine", "seats": [{}, {}], "seed": "1", "pace": 0 });
        whole.as_object_mut().unwrap().extend(order.as_object().unwrap().clone());
        let opened = self.visit(&self.link).ask("lobby", whole).unwrap();
        self.visit(opened["key"].as_str().unwrap())
    }

    /// The head and the body of the answer to a `GET`.
    pub fn get(&self, path: &str, headers: &str) -> String {
        let mut stream = TcpStream::connect(self.address()).unwrap();
        let host = if headers.contains("Host:") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.address())
        };
        write!(stream, "GET {path} HTTP/1.1\r\n{host}{headers}Connection: close\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        String::from_utf8_lossy(&answer).into_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub state: Value,
    pub log: Vec<Value>,
    /// Every message so far, but for the heartbeat.
    pub heard: Vec<String>,
    requests: u64,
}

impl Client {
    pub fn next(&mut self) -> Value {
        loop {
            let Message::Text(text) = self.socket.read().unwrap() else { continue };
            let mut message: Value = serde_json::from_str(&text).unwrap();
            if message["type"] == "state" {
                self.state = message["state"].take();
                self.log.truncate(message["keep"].as_u64().unwrap() as usize);
                self.log.append(message["log"].as_array_mut().unwrap());
            }
            if message["type"] != "beat" {
                self.heard.push(text.to_string());
                return message;
            }
        }
    }

    pub fn until(&mut self, holds: impl Fn(&Value) -> bool) {
        while !holds(&self.state) {
            self.next();
        }
    }

    pub fn send(&mut self, to: &str, request: Value) -> u64 {
        self.requests += 1;
        let message = json!({ "id": self.requests, "to": to, "request": request });
        self.socket.send(Message::text(message.to_string())).unwrap();
        self.requests
    }

    /// A stale answer is the error `stale`.
    pub fn reply(&mut self, id: u64) -> Result<Value, String> {
        loop {
            match self.next() {
                reply if reply["id"] != id => {}
                reply if reply["stale"] == true => return Err("stale".to_owned()),
                reply if reply["error"].is_string() => {
                    return Err(reply["error"].as_str().unwrap().to_owned());
                }
                mut reply => return Ok(reply["value"].take()),
            }
        }
    }

    pub fn ask(&mut self, to: &str, request: Value) -> Result<Value, String> {
        let id = self.send(to, request);
        self.reply(id)
    }

    /// Takes in all that the table has done so far.
    pub fn catch_up(&mut self) -> &Value {
        self.ask("play", json!({ "do": "face", "name": "" })).unwrap();
        &self.state
    }

    pub fn answer(&mut self, command: &str) -> Result<Value, String> {
        let stamp = self.catch_up()["stamp"].as_u64().unwrap_or(0);
        self.ask("play", json!({ "do": "answer", "stamp": stamp, "command": command }))
    }

    pub fn prompt(&mut self, line: &str) -> String {
        let printout = self.ask("design", json!({ "do": "prompt", "line": line })).unwrap();
        ["output", "error"].map(|part| printout[part].as_str().unwrap_or("")).concat()
    }

    /// As the host has it. Without a seat it is the spectators'.
    pub fn link(&self, seat: Option<usize>) -> String {
        let host = &self.state["host"];
        seat.map_or(&host["spectators"], |seat| &host["links"][seat]).as_str().unwrap().to_owned()
    }

    pub fn told(&self) -> String {
        self.log.iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
    }
}

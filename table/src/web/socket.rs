//! One browser's connection. It holds one picture and a few replies at most, however slow it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::{Message as Frame, WebSocket};
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, interval_at, sleep_until, timeout};

use crate::doors::Door;
use crate::limits;
use crate::wire::{Browser, Message, Picture, Reply, Request};

static BROWSERS: AtomicU64 = AtomicU64::new(0);

pub async fn serve(mut socket: WebSocket, door: &Door) {
    let id = BROWSERS.fetch_add(1, Ordering::Relaxed);
    let (pictures, shown) = watch::channel(Arc::default());
    if door.inbox.send(Message::Join(Browser { id, role: door.role, pictures })).is_ok() {
        converse(&mut socket, door, id, shown).await;
    }
    door.inbox.send(Message::Leave(id)).ok();
}

async fn send(socket: &mut WebSocket, frame: Frame) -> Option<()> {
    timeout(limits::PATIENCE, socket.send(frame)).await.ok()?.ok()
}

/// Returns when either side has gone.
async fn converse(
    socket: &mut WebSocket,
    door: &Door,
    id: u64,
    mut pictures: watch::Receiver<Arc<Picture>>,
) -> Option<()> {
    let (replier, mut replies) = mpsc::unbounded_channel();
    let mut beats = interval_at(Instant::now() + limits::HEARTBEAT, limits::HEARTBEAT);
    let (mut shown, mut open, mut heard) = (Arc::<Picture>::default(), 0, Instant::now());
    loop {
        tokio::select! {
            // A move's picture goes before its reply.
            biased;
            changed = pictures.changed() => {
                if changed.is_err() {
                    return send(socket, Frame::text(r#"{"type":"closed"}"#)).await;
                }
                let picture = Arc::clone(&pictures.borrow_and_update());
                send(socket, Frame::text(picture.message(&shown))).await?;
                shown = picture;
            }
            reply = replies.recv() => {
                let reply: String = reply?;
                open -= 1;
                send(socket, Frame::text(reply)).await?;
            }
            _ = beats.tick() => {
                (heard.elapsed() < limits::HEARTBEAT * 4).then_some(())?;
                // A page cannot see pings, and needs to tell a quiet table from a dead line.
                send(socket, Frame::text(r#"{"type":"beat"}"#)).await?;
                send(socket, Frame::Ping(Vec::new().into())).await?;
            }
            frame = socket.recv(), if open < limits::OPEN_REQUESTS => {
                let (frame, turn) = (frame?.ok()?, Instant::from_std(door.turn_for_message()));
                heard = Instant::now();
                if turn > heard {
                    sleep_until(turn).await;
                }
                if let Frame::Text(text) = frame {
                    open += 1;
                    let message: Value = serde_json::from_str(&text).unwrap_or_default();
                    let reply = Reply::new(message["id"].as_u64().into(), replier.clone());
                    match serde_json::from_value::<Request>(message) {
                        Ok(request) => door.inbox.send(Message::Request { browser: id, request, reply }).ok()?,
                        Err(error) => reply.send(Err(format!("that is no request: {error}").into())),
                    }
                }
            }
        }
    }
}

//! What can go wrong in the lab. A script error in a game is a result, not one of these.

/// Why an experiment cannot be run, or its shards merged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options do not go together.
    #[error("{0}")]
    Options(String),
    /// A shard is damaged, missing, doubled or from another run.
    #[error("{0}")]
    Shard(String),
    /// A pack, a deck or a setting is at fault.
    #[error(transparent)]
    Engine(#[from] cardwright_engine::Error),
    /// The system refused a thread.
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
}

/// The result of a call to the lab.
pub type Result<T, E = Error> = std::result::Result<T, E>;

//! How much memory a game takes, for hosts that hold many.

use super::Game;
use super::kept::heap_bytes;
use crate::kernel::play::{Choice, Question, Record};

/// What the allocator adds to each block, or rounds a small one up by.
const ALLOCATION: usize = 24;

impl Game {
    /// About how many bytes a clone of this game keeps in use, its pack aside. With `other`, which
    /// is usually the game one input earlier, it leaves out what the two share.
    #[doc(hidden)]
    pub fn bytes_beside(&self, other: Option<&Self>) -> usize {
        let checkpoint = match other.filter(|other| self.checkpoint.is_same(&other.checkpoint)) {
            None if self.is_mid_effect() => self.checkpoint.bytes_beside(Some(&self.state)),
            _ => 0,
        };
        let others_question = other.and_then(|other| other.question.as_deref());
        let question = self
            .question
            .as_deref()
            .filter(|&own| !others_question.is_some_and(|other| std::ptr::eq(own, other)));
        size_of::<Self>()
            + self.state.bytes_beside(other.map(|other| &other.state))
            + checkpoint
            + self.entries.bytes_beside(other.map(|other| &other.entries))
            + question.map_or(0, question_bytes)
            + self.trace_bytes_beside(other)
    }

    fn trace_bytes_beside(&self, other: Option<&Self>) -> usize {
        /// The nodes on the way to the end of the trace, which a longer one copies.
        const PATH: usize = 600;
        let others = other.and_then(|other| other.trace.as_ref());
        let records = self.trace.iter().flat_map(|trace| trace.iter().enumerate().rev());
        let own = records.take_while(|&(index, own)| {
            !others.and_then(|trace| trace.get(index)).is_some_and(|other| std::ptr::eq(own, other))
        });
        PATH + own.map(|(_, record)| record_bytes(record)).sum::<usize>()
    }
}

fn text_bytes(text: &String) -> usize {
    if text.capacity() == 0 { 0 } else { ALLOCATION + text.capacity() }
}

fn vec_bytes<T>(items: &Vec<T>) -> usize {
    ALLOCATION + items.capacity() * size_of::<T>()
}

fn record_bytes(record: &Record) -> usize {
    let words = record.spans.iter().flat_map(|span| [&span.text, &span.cover]);
    let words = words.chain([&record.kind]).chain(&record.by);
    2 * ALLOCATION
        + size_of::<Record>()
        + vec_bytes(&record.spans)
        + words.map(text_bytes).sum::<usize>()
}

fn question_bytes(question: &Question) -> usize {
    let held =
        |option: &Choice| if let Choice::Value(value) = option { heap_bytes(value) } else { 0 };
    size_of::<Question>()
        + text_bytes(&question.prompt)
        + vec_bytes(&question.options)
        + vec_bytes(&question.weights)
        + question.options.iter().map(held).sum::<usize>()
}

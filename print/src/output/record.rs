//! What has been printed so far. Each PDF carries it, so that a later print can leave those cards out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::card::Pile;
use crate::error::{Error, Result};

const FORMAT: u32 = 1;
const START: &[u8] = br#"{"cardwright_print":"#;

/// For each card that has been printed, how it looked and how many copies there are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "cardwright_print")]
    format: u32,
    cards: BTreeMap<String, (String, usize)>,
}

impl Default for Record {
    fn default() -> Self {
        Self { format: FORMAT, cards: BTreeMap::new() }
    }
}

impl Record {
    /// The record in a PDF that [`pdf`](crate::pdf) wrote.
    ///
    /// # Errors
    /// If it has none, or one from a later release.
    pub fn read(pdf: &[u8]) -> Result<Self> {
        let start = pdf.windows(START.len()).position(|bytes| bytes == START);
        let values = start
            .map(|start| serde_json::Deserializer::from_slice(&pdf[start..]).into_iter::<Self>());
        match values.and_then(|mut values| values.next()?.ok()) {
            Some(record) if record.format == FORMAT => Ok(record),
            Some(_) => Err(Error("it was printed by a later release of Cardwright".to_owned())),
            None => Err(Error("it is not a PDF as `cardwright print` wrote it".to_owned())),
        }
    }

    /// Notes these cards as printed, and gives the copies of them that were not yet.
    pub fn add<'a>(&mut self, cards: &Pile<'a>) -> Pile<'a> {
        let (mut new, mut wanted) = (Pile::new(), BTreeMap::new());
        for &(card, copies) in cards {
            let (look, total) =
                (format!("{:016x}", card.fingerprint), wanted.entry(&card.key).or_insert(0));
            let (known, printed) = self.cards.entry(card.key.clone()).or_default();
            if *known != look {
                (*known, *printed) = (look, 0);
            }
            *total += copies;
            new.extend((*total > *printed).then(|| (card, *total - *printed)));
            *printed = (*printed).max(*total);
        }
        new
    }

    pub(super) fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

//! `peers <floor|rspirv|spirq> <runs> <module>...`
//!
//! Prints a line for each module: the median milliseconds of the runs, or `null` if the peer
//! refuses it. The time leaves out reading the file.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, panic};

const HEADER_WORDS: usize = 5;

/// Reads a module and says whether it could.
type Peer = fn(&[u8]) -> bool;

/// The least that any reader must do: step from each instruction to the next.
fn floor(bytes: &[u8]) -> bool {
    let (words, _) = bytes.as_chunks::<4>();
    let mut position = HEADER_WORDS;
    while let Some(&word) = words.get(position) {
        let word_count = u32::from_le_bytes(word) >> 16;
        if word_count == 0 {
            return false;
        }
        position += word_count as usize;
    }
    position == words.len()
}

fn rspirv(bytes: &[u8]) -> bool {
    black_box(rspirv::dr::load_bytes(bytes)).is_ok()
}

fn spirq(bytes: &[u8]) -> bool {
    black_box(spirq::ReflectConfig::new().spv(bytes).reflect()).is_ok()
}

fn median_milliseconds(peer: Peer, bytes: &[u8], runs: usize) -> Option<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        if !panic::catch_unwind(|| peer(black_box(bytes))).ok()? {
            return None;
        }
        times.push(start.elapsed());
    }
    times.sort();
    Some(times.get(runs / 2)?.as_secs_f64() * 1000.0)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = env::args().skip(1);
    let peer: Peer = match args.next().as_deref() {
        Some("floor") => floor,
        Some("rspirv") => rspirv,
        Some("spirq") => spirq,
        _ => return Err("usage: peers <floor|rspirv|spirq> <runs> <module>...".into()),
    };
    let runs = args.next().unwrap_or_default().parse()?;
    for path in args {
        match median_milliseconds(peer, &fs::read(path)?, runs) {
            Some(milliseconds) => println!("{milliseconds}"),
            None => println!("null"),
        }
    }
    Ok(())
}

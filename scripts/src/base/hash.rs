//! A stable hash for cache keys and file names.

use std::io::{self, Write};

/// 128-bit FNV-1a of all that is written to it.
pub struct Hasher(pub u128);

impl Hasher {
    pub const EMPTY: Hasher = Hasher(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d);

    fn add(&mut self, bytes: &[u8]) {
        const PRIME: u128 = (1 << 88) + 0x13b;
        for &byte in bytes {
            self.0 = (self.0 ^ u128::from(byte)).wrapping_mul(PRIME);
        }
    }
}

impl Write for Hasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Each part's length is mixed in, so that moving a boundary changes the result.
pub fn digest<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> u128 {
    let mut hasher = Hasher::EMPTY;
    for part in parts {
        hasher.add(part.as_ref());
        hasher.add(&part.as_ref().len().to_le_bytes());
    }
    hasher.0
}

/// Eight hex digits, for names that people see.
pub fn short(bytes: &[u8]) -> String {
    format!("{:08x}", digest([bytes]) >> 96)
}

//! The digests that show stored runs and games to be intact. They are part of the database's
//! format, which `docs/reference/labs.md` describes, so they must not change.

use rusqlite::types::ValueRef;
use xxhash_rust::xxh3::xxh3_64;

/// The digest of some columns of a row. It has 32 bits, which take less room than 64 and still
/// miss only one change in four billion.
pub fn digest<'a>(values: impl IntoIterator<Item = ValueRef<'a>>) -> i32 {
    let mut bytes = Vec::with_capacity(256);
    for value in values {
        let (kind, number) = match value {
            ValueRef::Null => (0, 0),
            ValueRef::Integer(number) => (1, number.cast_unsigned()),
            ValueRef::Real(number) => (2, number.to_bits()),
            ValueRef::Text(content) => (3, xxh3_64(content)),
            ValueRef::Blob(content) => (4, xxh3_64(content)),
        };
        bytes.push(kind);
        bytes.extend(number.to_le_bytes());
    }
    xxh3_64(&bytes) as i32
}

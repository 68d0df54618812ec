//! An invitation to a network game as a share code. `dd_net` says what its bytes mean.

use dd_level::file::FileError;

use super::{Challenge, code, unusable};

/// What is packed starts with this, and a challenge or a loop does not.
pub(super) const MARK: &[u8] = b"Join";

/// The code for some bytes.
pub fn write(bytes: &[u8]) -> Result<String, FileError> {
    code::write(&[MARK, bytes].concat()).map_err(FileError::new)
}

/// The bytes of the code in some text. It is `None` if that has no code, or a sound one of another kind.
pub fn read(text: &str) -> Option<Result<Vec<u8>, FileError>> {
    let packed = Challenge::is_in(text).then(|| code::read(text))?;
    packed.map(|bytes| bytes.strip_prefix(MARK).map(Vec::from)).map_err(unusable).transpose()
}

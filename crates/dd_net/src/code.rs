//! The room code, which is the one secret that players share.

use std::{fmt, str::FromStr};

use dd_words::{Phrase, phrase};

/// Without those that are taken for each other when read out or written down.
const LETTERS: &[u8; 29] = b"ACDEFGHJKMNPQRTUVWXYZ23456789";

/// What a player must know to join. Case and surrounding space do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    const LONGEST: usize = 40;

    /// Six letters and digits. That is enough, since a guess can only be tried on the host, which counts them.
    pub fn random() -> Self {
        let letter = |byte: u8| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
        Self(String::from_iter(random::<6>().map(letter)))
    }
}

impl FromStr for Code {
    type Err = Phrase;

    fn from_str(text: &str) -> Result<Self, Phrase> {
        // Capitals can be longer, as ß is SS.
        let text = text.trim().to_uppercase();
        let fits =
            (1..=Self::LONGEST).contains(&text.chars().count()) && !text.contains(char::is_control);
        fits.then_some(Self(text)).ok_or_else(|| phrase!("join-bad-code", most = Self::LONGEST))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Bytes that nobody can foresee.
pub(crate) fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("every supported system has a source of random numbers");
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_that_is_accepted_reads_back_from_its_capitals() {
        let code: Code = "ß".repeat(Code::LONGEST / 2).parse().unwrap();
        assert_eq!(code.to_string().parse(), Ok(code));
        assert!("ß".repeat(Code::LONGEST / 2 + 1).parse::<Code>().is_err());
    }
}

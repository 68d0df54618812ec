//! Where the values of a RON document start. The parser keeps no places for the values that it
//! accepts, so faults found after parsing are located with this.

/// The 1-based line and column, in characters, of a byte offset.
pub(crate) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..text.floor_char_boundary(offset)];
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
}

/// A top-level field: where its value starts, and where each item does if it is a list.
struct Field<'a> {
    name: &'a str,
    value: usize,
    items: Vec<usize>,
}

/// The top-level fields of a document. Broken text gives as many as can be made out.
#[derive(Default)]
pub(crate) struct Outline<'a> {
    fields: Vec<Field<'a>>,
    pub has_comments: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut outline = Self::default();
        let (mut offset, mut depth) = (0, 0_usize);
        let mut previous = ["", ""];
        while offset < text.len() {
            let rest = &text[offset..];
            let token = &rest[..token_length(rest)];
            let is_comment = token.starts_with("//") || token.starts_with("/*");
            outline.has_comments |= is_comment;
            if !is_comment && !token.trim().is_empty() {
                match (depth, previous, outline.fields.last_mut()) {
                    (1, [name, ":"], _) => {
                        outline.fields.push(Field { name, value: offset, items: Vec::new() });
                    }
                    (2, [_, "[" | ","], Some(field)) => field.items.push(offset),
                    _ => {}
                }
                match token {
                    "(" | "[" | "{" => depth += 1,
                    ")" | "]" | "}" => depth = depth.saturating_sub(1),
                    _ => {}
                }
                previous = [previous[1], token];
            }
            offset += token.len();
        }
        outline
    }

    /// The byte offset of a field's value.
    pub fn value(&self, name: &str) -> Option<usize> {
        self.field(name).map(|field| field.value)
    }

    /// The byte offset of an item of a list, or failing that of the field, or of the document.
    pub fn item(&self, name: &str, index: Option<usize>) -> usize {
        self.field(name).map_or(0, |field| {
            index.and_then(|index| field.items.get(index).copied()).unwrap_or(field.value)
        })
    }

    fn field(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// The length of the comment, string, word or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    let after_hashes = text.strip_prefix('r').map(|rest| rest.trim_start_matches('#'));
    let end = if text.starts_with("//") {
        text.find('\n')
    } else if text.starts_with("/*") {
        block_comment_length(text)
    } else if text.starts_with('"') {
        string_length(text)
    } else if let Some(body) = after_hashes.and_then(|rest| rest.strip_prefix('"')) {
        let opening = text.len() - body.len();
        let closing = format!("\"{}", &text[1..opening - 1]);
        body.find(&closing).map(|length| opening + length + closing.len())
    } else {
        let word = text.find(|c: char| !c.is_alphanumeric() && c != '_');
        word.map(|length| length.max(text.ceil_char_boundary(1)))
    };
    end.unwrap_or(text.len())
}

fn string_length(text: &str) -> Option<usize> {
    let mut escaped = true;
    let closes = |byte: u8| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    };
    text.bytes().position(closes).map(|quote| quote + 1)
}

/// Block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut offset, mut depth) = (2, 1);
    while depth > 0 {
        let change = match text.as_bytes().get(offset..offset + 2)? {
            b"/*" => 1,
            b"*/" => -1,
            _ => 0,
        };
        depth += change;
        offset += if change == 0 { 1 } else { 2 };
    }
    Some(offset)
}

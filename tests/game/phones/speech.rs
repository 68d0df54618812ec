//! Lets a walk that names buttons in English be taken in another language.

use dd_client::SystemLanguages;
use dd_words::{ENGLISH, Language, Languages, Phrase};

use crate::client::Client;

/// Has the game speak the language that `DD_LANGUAGE` names, or else a lengthened English.
pub fn make_wordy(client: &mut Client) {
    let tag = std::env::var("DD_LANGUAGE").unwrap_or_else(|_| {
        client.app.insert_resource(Languages::new([Language::lengthened()]));
        Language::lengthened().tag()
    });
    client.app.insert_resource(SystemLanguages(vec![tag.clone()]));
    assert_eq!(client.frames(3).app.world().resource::<Language>().tag(), tag);
}

/// What an English label may be in the client's language, with its icon or without.
pub fn spellings(client: &Client, label: &str) -> Vec<String> {
    let language = client.app.world().resource::<Language>();
    let without_icon = |text: &str| match text.split_once(' ') {
        Some((icon, rest)) if !icon.contains(char::is_alphanumeric) => rest.to_owned(),
        _ => text.to_owned(),
    };
    let messages = ENGLISH.lines().filter_map(|line| line.split_once(" = "));
    let found = messages.filter(|(_, english)| without_icon(english) == label);
    let found = found.map(|(key, _)| without_icon(&language.say(Phrase::new(key))));
    found.chain([label.to_owned()]).collect()
}

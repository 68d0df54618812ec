//! The game speaks the player's language. `phones` walks its screens in a wordy one.

mod messages;

use std::fmt::Debug;

use bevy::prelude::*;
use bevy_egui::egui::FontId;
use dangerous_deliveries::{SCENES, bundled};
use dd_client::{Bundled, SystemLanguages, campaign::Campaign, editor::Edit, lab::COURSE};
use dd_game::RivalSkill;
use dd_level::{Level, Sky, obstacles::Field};
use dd_physics::{Cause, Constant, Direction};
use dd_ui::{medal::Medal, theme};
use dd_view::Quality;
use dd_words::{Language, Languages, Phrase, ToPhrase, key_of, phrase};

use self::messages::{messages, translations};
use crate::client::Client;

fn speaking(tags: &[&str]) -> Client {
    let wanted = SystemLanguages(tags.iter().map(ToString::to_string).collect());
    Client::hosted(|app| _ = app.insert_resource(wanted))
}

fn language_of(client: &Client) -> Language {
    client.app.world().resource::<Language>().clone()
}

/// The game with one translation, and no more of its files than the title needs.
fn with_translation(tag: &str, file: &'static str) -> Client {
    let needed =
        ["campaign.ron", "scoring.ron"].map(|it| (it.to_owned(), bundled().bytes(it).unwrap()));
    let files = Bundled::from_iter(
        needed.into_iter().chain([(format!("languages/{tag}.ftl"), file.as_bytes())]),
    );
    let wanted = SystemLanguages(vec![tag.to_owned()]);
    Client::hosted(|app| _ = app.insert_resource(files).insert_resource(wanted))
}

#[test]
fn the_game_follows_the_system_as_nearly_as_it_can() {
    let client = speaking(&["de-AT"]);
    assert!(client.shows(&language_of(&client).say(phrase!("title-steer-speed-mind"))));
    assert!(language_of(&client).tag() == "de" && !client.shows("Mind your balance"));
    let languages = client.app.world().resource::<Languages>();
    for (wanted, tag) in [
        (&["fr-CA"][..], "fr"),
        (&["es-419"], "es"),
        (&["pt-PT"], "pt-BR"),
        (&["zh-CN"], "zh-Hans"),
        (&["ja-JP"], "ja"),
        (&["fi", "ru-RU", "de"], "ru"),
        (&["en-GB", "de"], "en"),
        (&["C", "not a tag"], "en"),
    ] {
        assert_eq!(languages.best_for(wanted).tag(), tag, "{wanted:?}");
    }
}

#[test]
fn options_changes_the_language_at_once_and_the_choice_is_kept() {
    let mut client = Client::new();
    client.click("More").settle().click("Options").settle().click("Display").settle();
    assert!(client.shows("nobody has reviewed them"));
    client.click("日本語").frames(3);
    let japanese = language_of(&client);
    assert!(client.shows(&japanese.say(phrase!("options-full-screen"))));
    assert!(!client.shows("Full screen") && client.shows("Deutsch"));
    assert_eq!(language_of(&client.relaunch()).tag(), "ja");
    assert!(Client::with_settings("language: Some(\"tlh\")").shows("Mind your balance"));
}

#[test]
fn one_file_adds_a_language_and_what_it_lacks_is_in_english() {
    let file =
        "\u{feff}language-name = Nederlands\r\ntitle-quit = 🚪 Écht weg\r\ntitle-more = { $x }\r\n";
    let client = with_translation("nl", file);
    assert_eq!(language_of(&client).name(), "Nederlands");
    assert!(["Écht weg", "More", "Routes"].iter().all(|it| client.texts().contains(it)));
}

#[test]
fn a_broken_translation_is_named_and_left_out() {
    let client = with_translation("nl", "title-quit = Weg\ntitle-more = {");
    assert!(client.shows("nl.ftl") && client.shows("line 2") && client.shows("Quit"));
}

#[test]
fn the_games_own_fonts_have_every_letter_of_every_language() {
    let names = translations().into_iter().map(|(_, file)| messages(&file).remove("language-name"));
    let names = String::from_iter(names.map(|name| name.unwrap().text));
    for (tag, file) in translations().into_iter().chain([("en".into(), dd_words::ENGLISH.into())]) {
        // A daily result is copied, and never drawn.
        let drawn = messages(&file).into_iter().filter(|(key, _)| !key.starts_with("daily-"));
        let text = String::from_iter(drawn.map(|(_, message)| message.text)) + &names;
        let missing = speaking(&[&tag]).egui().fonts_mut(|fonts| {
            let mut missing = std::collections::BTreeSet::new();
            for family in [FontId::default().family, theme::bold(1.0).family] {
                let letters = fonts.fonts.font(&family).characters().clone();
                let own = [family.to_string(), "icons".to_owned()];
                let is_own = |font: &String| own.iter().any(|it| font.starts_with(it));
                let has = |letter: &char| letters.get(letter).into_iter().flatten().any(is_own);
                missing.extend(text.chars().filter(|it| !it.is_whitespace() && !has(it)));
            }
            String::from_iter(missing)
        });
        assert_eq!(missing, "", "{tag} lacks these; run scripts/fonts");
    }
}

#[test]
fn numbers_choose_their_plural_forms() {
    let russian = language_of(&speaking(&["ru"]));
    let forms = [1, 2, 5, 21].map(|count| russian.say(phrase!("watch-attempts", count)));
    assert_eq!(forms, ["1 попытка", "2 попытки", "5 попыток", "21 попытка"]);
    assert_eq!(phrase!("shift-seed", today = u64::MAX), "seed 18446744073709551615");
}

#[test]
fn the_english_in_levels_scenes_and_constants_has_its_messages() {
    let (bundled, wordy) = (bundled(), Language::lengthened());
    let daily = Campaign::load(&bundled).unwrap().daily_route(0).unwrap();
    let levels = bundled.level_names().map(|name| bundled.level(name).unwrap().unwrap());
    let mut phrases = Vec::from_iter(Constant::ALL.iter().map(|it| ("about", it.about.to_owned())));
    for mut level in levels.chain([daily]) {
        for (family, phrase) in [("level", level.title()), ("hint", level.advice())] {
            assert_ne!(wordy.say(&phrase), phrase.to_string(), "{}", level.name);
            phrases.push((family, phrase.to_string()));
        }
        for obstacle in &mut level.obstacles {
            assert!(key_of("kind", obstacle.kind().name).is_some(), "{obstacle:?}");
            obstacle.edit(|field| match field {
                Field::Number(label, ..) => phrases.push(("field", label.to_owned())),
                Field::Choice(it) => phrases.extend(it.names.into_iter().map(|it| ("field", it))),
                _ => {}
            });
        }
    }
    for scene in SCENES.iter().chain(COURSE.iter().map(|it| &it.scene)) {
        let captions = scene.demo.lines().filter_map(|line| Some(line.split_once('#')?.1.trim()));
        let texts = [scene.title, scene.advice].into_iter().chain(scene.goal.map(|it| it.words()));
        phrases.extend(texts.chain(captions).map(|it| ("lab", it.to_owned())));
    }
    phrases.extend(COURSE.map(|it| ("lab", it.lesson.to_owned())));
    for (family, english) in phrases {
        let message = key_of(family, &english).map(|key| phrase!(key).to_string());
        assert_eq!(message, Some(english), "among the {family}- messages");
    }
}

#[test]
fn each_choice_that_is_found_by_its_english_has_its_message() {
    fn variants<T: Debug>(all: impl IntoIterator<Item = T>) -> Vec<String> {
        all.into_iter().map(|it| format!("{it:?}")).collect()
    }
    let bundled = bundled();
    let titles = |file| {
        let text = bundled.load(file, |it| Ok(it.to_owned())).unwrap();
        let titles = text.split("title: \"").skip(1);
        Vec::from_iter(titles.map(|rest| rest.split('"').next().unwrap().to_owned()))
    };
    let chapters = titles("campaign.ron");
    let tabs = chapters.iter().map(|it| it.split(':').next().unwrap().to_owned());
    for (family, names) in [
        ("chapter", tabs.chain(chapters.clone()).collect()),
        ("rank", titles("scoring.ron")),
        ("preset", bundled.tuning_names().map(str::to_owned).collect()),
        ("skill", RivalSkill::ALL.map(|it| it.name().to_owned()).into()),
        ("medal", Medal::ALL.map(|it| it.name().to_owned()).into()),
        ("compass", variants(Direction::ALL)),
        ("lean", variants(Cause::ALL)),
        ("quality", variants(Quality::ALL)),
        ("sky", variants(Sky::ALL)),
    ] {
        assert!(!names.is_empty(), "{family}");
        for name in names {
            assert!(key_of(family, &name).is_some(), "no {family}- message is {name:?}");
        }
    }
}

#[test]
fn the_names_that_the_game_gives_are_translated_and_stored_in_english() {
    let mut client = speaking(&["de"]);
    let german = language_of(&client);
    let mut level = Level::new(Level::IMPORTED_NAME, IVec2::ONE);
    level.hint = Level::north_hint(-12);
    assert_eq!(level.hint, "North is 12° to the right of up.");
    assert_eq!(
        [level.title(), level.advice()].map(|it| german.say(it)),
        ["Mein Viertel", "Norden liegt 12° rechts von oben."]
    );
    client.click("Mehr").settle().click("Optionen").settle().click("Teilen").settle();
    assert!(client.texts().contains(&"Kurier"));
    assert!(client.apply(Edit(None)).settle().texts().contains(&"Neue Route"));
}

#[test]
fn what_a_player_wrote_is_never_translated() {
    let (own, wordy) = (bundled().level("dead-end").unwrap().unwrap(), Language::lengthened());
    let theirs = Level { hint: "common-back".to_owned(), ..own.clone() };
    assert_eq!(wordy.say(own.title()), "Deéaád eénd");
    assert_eq!(
        [theirs.title(), theirs.advice()].map(|it| wordy.say(it)),
        ["Dead end", "common-back"]
    );
    let name = "{ $name } common-back".to_phrase();
    assert_eq!(wordy.say(phrase!("scores-wins", name)), "{ $name } common-back wiíns!");
    assert_eq!(wordy.say(Phrase::known("tool", "Tar")), "Tar");
}

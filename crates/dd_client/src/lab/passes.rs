//! The goals and exercises of the Lab that the player has passed, which are kept in `lab.ron`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{
    prelude::*,
    storage::{Folders, SavedFile},
};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Passes>()
        .add_systems(PreStartup, load)
        .add_systems(Last, save.run_if(|passes: Res<Passes>| passes.is_unsaved));
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    version: u32,
    /// The scenes' titles.
    passed: BTreeSet<String>,
}

#[derive(Resource, Default)]
pub(crate) struct Passes {
    titles: BTreeSet<String>,
    is_unsaved: bool,
}

impl Passes {
    pub fn has(&self, title: &str) -> bool {
        self.titles.contains(title)
    }

    pub(super) fn add(&mut self, title: &str) {
        self.is_unsaved |= self.titles.insert(title.to_owned());
    }
}

fn saved_file(folders: &Folders) -> SavedFile<Document> {
    let parse = |text: &str| file::check_version(text, VERSION).and_then(|_| file::parse(text));
    SavedFile { path: folders.data.join("lab.ron"), version: VERSION, parse }
}

fn load(mut passes: ResMut<Passes>, folders: Res<Folders>, mut notices: ResMut<Notices>) {
    let mut news = Vec::new();
    passes.titles = saved_file(&folders).load(&mut news).unwrap_or_default().passed;
    news.into_iter().for_each(|it| notices.push(it));
}

fn save(mut passes: ResMut<Passes>, folders: Res<Folders>, mut notices: ResMut<Notices>) -> Result {
    passes.is_unsaved = false;
    let mut news = Vec::new();
    match saved_file(&folders).lock(&mut news) {
        Ok((file, stored)) => {
            // Another copy of the game may have added some.
            passes.titles.extend(stored.unwrap_or_default().passed);
            let document = Document { version: VERSION, passed: passes.titles.clone() };
            news.extend(file.write(&ron::to_string(&document)?).err().map(|it| it.to_phrase()));
        }
        Err(error) => news.push(error.to_phrase()),
    }
    news.into_iter().for_each(|it| notices.push(it));
    Ok(())
}

//! What a session takes from the game's own folder.

use std::path::Path;
use std::sync::Arc;

use runewire_core::packet::speech::Keyword;
use runewire_core::wire::Cliloc;
use runewire_terrain::{ClientFiles, Terrain, find_file};

use crate::files::{FileError, Keywords, Messages};

/// The game's maps, translated messages and speech keywords. The default has none of them.
///
/// A clone is cheap and shares them, so open the folder once for any number of sessions.
#[derive(Clone, Default)]
pub struct GameFiles {
    terrain: Option<Arc<dyn Terrain + Sync>>,
    messages: Option<Arc<Messages>>,
    keywords: Option<Arc<Keywords>>,
}

impl GameFiles {
    /// Reads the maps, `Cliloc.enu` and `speech.mul` of a client's folder. Any of the three may be
    /// missing, but not all.
    pub fn open(dir: impl AsRef<Path>) -> Result<Self, FileError> {
        let dir = dir.as_ref();
        let files = (Self::default().with_messages(Messages::open(dir, "enu")?))
            .with_keywords(Keywords::open(dir)?);
        let has = |name| find_file(dir, name).map(|path| path.is_some());
        let is_text_alone = !has("tiledata.mul")? && (has("Cliloc.enu")? || has("speech.mul")?);
        Ok(if is_text_alone { files } else { files.with_terrain(ClientFiles::open(dir)?) })
    }

    /// Translates with these messages, such as those of another language.
    #[must_use]
    pub fn with_messages(self, messages: Messages) -> Self {
        Self { messages: Some(Arc::new(messages)), ..self }
    }

    /// Speaks with these keywords.
    #[must_use]
    pub fn with_keywords(self, keywords: Keywords) -> Self {
        Self { keywords: Some(Arc::new(keywords)), ..self }
    }

    /// Walks by these rules of the ground.
    #[must_use]
    pub fn with_terrain(mut self, terrain: impl Terrain + Sync + 'static) -> Self {
        self.terrain = Some(Arc::new(terrain));
        self
    }

    /// The rules of the ground, if there are any.
    pub fn terrain(&self) -> Option<&(dyn Terrain + Sync)> {
        self.terrain.as_deref()
    }

    pub(crate) fn keywords(&self, text: &str) -> Vec<Keyword> {
        self.keywords.as_ref().map(|keywords| keywords.in_text(text)).unwrap_or_default()
    }

    /// A translated message. One that cannot be looked up reads `#500000`, then its arguments.
    pub(crate) fn translate(&self, cliloc: Cliloc, arguments: &str) -> String {
        if let Some(text) = self.messages.as_ref().and_then(|it| it.translate(cliloc, arguments)) {
            return text;
        }
        let arguments = arguments.replace('\t', " ");
        match cliloc.0 {
            // These are their arguments and nothing else.
            1_042_971 | 1_050_039 | 1_050_045 | 1_070_722 | 1_114_057 => arguments.trim().into(),
            number => format!("#{number} {arguments}").trim_end().into(),
        }
    }
}

impl std::fmt::Debug for GameFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let terrain = self.terrain().map(Terrain::describe);
        f.debug_struct("GameFiles").field("terrain", &terrain).finish_non_exhaustive()
    }
}

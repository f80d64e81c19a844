//! Where a player's files live.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The player's folders. None of them need exist yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    /// The folder that `COIL_HOME` names, or else the platform's. `None` for a user with no home.
    pub fn usual() -> Option<Self> {
        if let Some(Ok(root)) = std::env::var_os("COIL_HOME").map(std::path::absolute) {
            return Some(Self::under(&root));
        }
        let dirs = ProjectDirs::from("", "", "coil")?;
        Some(Self { config: dirs.config_dir().into(), data: dirs.data_dir().into() })
    }

    /// Everything in one folder.
    pub fn under(root: &Path) -> Self {
        Self { config: root.into(), data: root.into() }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn maps(&self) -> PathBuf {
        self.data.join("maps")
    }

    /// The player's map with that file name.
    pub fn map(&self, file_name: &str) -> PathBuf {
        file_in(&self.maps(), file_name)
    }

    pub fn levels(&self) -> PathBuf {
        self.data.join("levels")
    }

    pub fn progress(&self) -> PathBuf {
        self.data.join("progress.json")
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }

    pub fn scores(&self) -> PathBuf {
        self.data.join("scores.json")
    }

    pub(super) fn replay_index(&self) -> PathBuf {
        self.data.join("replay-index.json")
    }

    pub(super) fn recovery(&self) -> PathBuf {
        self.data.join("recovery")
    }

    pub(super) fn lock(&self) -> PathBuf {
        self.data.join("lock")
    }
}

/// The file of that name in `folder`. No name leads out of it.
pub(super) fn file_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(Path::new(name).file_name().unwrap_or_default())
}

//! Map files as Bevy assets.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::prelude::*;

use super::watching::source_of;
use crate::map::{MAX_FILE_BYTES, Map};
use crate::store::catalogue::{self, Entry, MapError};

pub fn plugin(app: &mut App) {
    app.init_asset::<MapFile>().register_asset_loader(MapLoader);
}

/// A map, or what is wrong with its file. A broken file loads too, so that it can be listed with
/// its error and is reloaded once it is mended.
#[derive(Asset, TypePath)]
pub struct MapFile(pub Result<Arc<Map>, MapError>);

impl MapFile {
    pub fn load(entry: &Entry, server: &AssetServer) -> Handle<Self> {
        // Built from a path, because a string would have a `#` in the name taken for a label.
        let path = AssetPath::from_path_buf(PathBuf::from(&entry.file_name));
        server.load(path.with_source(source_of(entry.origin)))
    }
}

/// It is chosen by asset type and not by extension, which Bevy would match by letter case.
#[derive(TypePath)]
struct MapLoader;

impl AssetLoader for MapLoader {
    type Asset = MapFile;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> std::io::Result<MapFile> {
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(MapFile(catalogue::decode(context.path().path(), &bytes).map(Arc::new)))
    }
}

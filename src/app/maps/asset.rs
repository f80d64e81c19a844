//! Map files as Bevy assets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::asset::io::file::FileAssetReader;
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, Reader};
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::prelude::*;

use super::MapLibrary;
use crate::map::{MAX_FILE_BYTES, Map};
use crate::store::catalogue::{self, BUILT_IN, Entry, MapError, Origin};

pub fn plugin(app: &mut App) {
    app.init_asset::<MapFile>().register_asset_loader(MapLoader);
}

/// Registers a source for each place that maps come from, before Bevy's `AssetPlugin` is added.
pub fn sources(app: &mut App) {
    let embedded = Dir::default();
    for &(file_name, bytes) in BUILT_IN {
        embedded.insert_asset(Path::new(file_name), bytes);
    }
    let reader = move || Box::new(MemoryAssetReader { root: embedded.clone() }) as _;
    app.register_asset_source(source_of(Origin::BuiltIn), AssetSourceBuilder::new(reader));

    for origin in [Origin::Player, Origin::Checkout] {
        let folder = app.world().resource::<MapLibrary>().catalogue.folder(origin);
        let Some(folder) = folder.and_then(|folder| std::path::absolute(folder).ok()) else {
            continue;
        };
        // The player needs somewhere to put maps. A folder that cannot be made holds none.
        let _ = std::fs::create_dir_all(&folder);
        let reader = move || Box::new(FileAssetReader::new(&folder)) as _;
        app.register_asset_source(source_of(origin), AssetSourceBuilder::new(reader));
    }
}

fn source_of(origin: Origin) -> &'static str {
    match origin {
        Origin::Player => "player",
        Origin::Checkout => "checkout",
        Origin::BuiltIn => "built-in",
    }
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

//! Map files as Bevy assets.

use std::collections::HashSet;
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
        server.load(asset_path(entry))
    }

    /// Reads the loaded maps again, but for those that are gone, of which Bevy would log an error.
    pub(super) fn reload_listed(entries: &[Entry], server: &AssetServer, files: &Assets<Self>) {
        let listed: HashSet<_> = entries.iter().map(asset_path).collect();
        let loaded = files.ids().filter_map(|id| Some(server.get_path(id)?.into_owned()));
        loaded.filter(|path| listed.contains(path)).for_each(|path| server.reload(path));
    }
}

/// Built from a path, because a string would have a `#` in the name taken for a label.
fn asset_path(entry: &Entry) -> AssetPath<'static> {
    AssetPath::from_path_buf(PathBuf::from(&entry.file_name)).with_source(source_of(entry.origin))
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

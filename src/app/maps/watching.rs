//! An asset source for each place that maps come from, with its folder watched for changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_channel::Sender;
use bevy::asset::io::file::{FileAssetReader, FileWatcher};
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetWatcher};
use bevy::prelude::*;

use super::{ChosenMap, MapLibrary};
use crate::app::notices::Notices;
use crate::app::window::Waker;
use crate::store::catalogue::{BUILT_IN, Located, Origin};

/// Long enough for an editor to finish saving, and short enough to feel immediate.
const SETTLE: Duration = Duration::from_millis(25);

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, list_again);
}

/// Set by the watchers' threads when a folder's contents have changed.
#[derive(Resource, Clone, Default)]
struct Stale(Arc<AtomicBool>);

/// Registers the sources. Bevy wants this done before its `AssetPlugin` is added.
pub fn sources(app: &mut App) {
    let embedded = Dir::default();
    for &(file_name, bytes) in BUILT_IN {
        embedded.insert_asset(Path::new(file_name), bytes);
    }
    let reader = move || Box::new(MemoryAssetReader { root: embedded.clone() }) as _;
    app.register_asset_source(source_of(Origin::BuiltIn), AssetSourceBuilder::new(reader));

    let stale = Stale::default();
    app.insert_resource(stale.clone());
    for origin in [Origin::Player, Origin::Checkout] {
        let folder = app.world().resource::<MapLibrary>().catalogue.folder(origin);
        let Some(folder) = folder.and_then(|folder| std::path::absolute(folder).ok()) else {
            continue;
        };
        // A folder that is missing now would never be watched. If it cannot be made, it holds no maps.
        let _ = std::fs::create_dir_all(&folder);
        let (root, stale, waker) =
            (folder.clone(), stale.clone(), app.world().resource::<Waker>().clone());
        let source = AssetSourceBuilder::new(move || Box::new(FileAssetReader::new(&root)))
            .with_watcher(move |server| {
                watch(folder.clone(), server, stale.clone(), waker.clone())
            });
        app.register_asset_source(source_of(origin), source);
    }
}

pub fn source_of(origin: Origin) -> &'static str {
    match origin {
        Origin::Player => "player",
        Origin::Checkout => "checkout",
        Origin::BuiltIn => "built-in",
    }
}

/// Bevy's own watcher, with a thread that passes its news on and wakes an idle window.
fn watch(
    folder: PathBuf,
    server: Sender<AssetSourceEvent>,
    stale: Stale,
    waker: Waker,
) -> Option<Box<dyn AssetWatcher>> {
    let (relay, events) = async_channel::unbounded();
    let watcher = FileWatcher::new(folder.canonicalize().ok()?, relay, SETTLE).ok()?;
    std::thread::spawn(move || {
        while let Ok(event) = events.recv_blocking() {
            let event = match event {
                // Many editors save by renaming, which the asset server does not take for a change.
                AssetSourceEvent::RenamedAsset { new, .. } => AssetSourceEvent::ModifiedAsset(new),
                other => other,
            };
            stale.0.store(true, Ordering::Relaxed);
            if server.send_blocking(event).is_ok() {
                waker.wake();
            }
        }
    });
    Some(Box::new(watcher))
}

fn list_again(
    stale: Res<Stale>,
    mut library: ResMut<MapLibrary>,
    mut chosen: ResMut<ChosenMap>,
    mut notices: ResMut<Notices>,
) {
    if !stale.0.swap(false, Ordering::Relaxed) {
        return;
    }
    library.entries = None;
    // A new file may have taken the chosen map's name, or a deleted one given it back.
    if let Ok(Located::Listed(entry)) = library.catalogue.locate(&chosen.name)
        && !chosen.is(&entry)
    {
        let read = library.catalogue.read(&entry).map(Arc::new);
        (chosen.place, chosen.asset) = (Some(Located::Listed(entry)), None);
        chosen.update(read, &mut notices);
    }
}

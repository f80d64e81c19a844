//! Has egui's letters read one texel for each pixel. They lie on whole pixels, so filtering changes
//! nothing, and on a software adapter it nearly doubles their cost.

use bevy::prelude::*;
use bevy_egui::egui::{TextureId, TextureOptions};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};

pub fn plugin(app: &mut App) {
    let system =
        turn_filter_off.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
    app.add_systems(PostUpdate, system);
}

fn turn_filter_off(egui: Single<(&mut EguiContext, &mut EguiFullOutput)>) {
    let (mut context, mut output) = egui.into_inner();
    let changes =
        output.0.as_mut().and_then(|it| it.textures_delta.set.get_mut(&TextureId::default()));
    for change in changes.into_iter().flatten() {
        change.options = TextureOptions::NEAREST;
        // egui would draw small circles from the atlas too, and those are scaled.
        context.get_mut().tessellation_options_mut(|options| options.prerasterized_discs = false);
    }
}

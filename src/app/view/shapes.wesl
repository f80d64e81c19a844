// Cuts a rounded box, filled or hollow, out of its quad.

import bevy_sprite_render::mesh2d::functions::{get_world_from_local, mesh2d_position_local_to_clip};

struct Corner {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) outline: vec4<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) local: vec2<f32>,
    @location(2) outline: vec4<f32>,
    @location(3) colour: vec4<f32>,
) -> Corner {
    let on_screen = mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(position, 1.0));
    return Corner(on_screen, local, outline, colour);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let radius = in.outline.z;
    let line = in.outline.w;
    let past = abs(in.local) - in.outline.xy + radius;
    var outside = length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - radius;
    if line > 0.0 {
        outside = max(outside, -line - outside);
    }
    let pixel = length(dpdx(in.local));
    return vec4(in.colour.rgb, in.colour.a * saturate(0.5 - outside / pixel));
}

// The chequered floor.

import bevy_sprite_render::mesh2d::functions::{get_world_from_local, mesh2d_position_local_to_clip};

struct Floor {
    even: vec4<f32>,
    odd: vec4<f32>,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> shades: Floor;

struct Corner {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) place: vec2<f32>,
    @location(1) @interpolate(flat) even: vec3<f32>,
    @location(2) @interpolate(flat) odd: vec3<f32>,
}

// The shades are read here, four times a frame, and not once for every pixel.
@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>) -> Corner {
    let on_screen = mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(position, 1.0));
    return Corner(on_screen, position.xy, shades.even.rgb, shades.odd.rgb);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let cell = round(in.place);
    return vec4(select(in.even, in.odd, fract((cell.x + cell.y) / 2.0) > 0.25), 1.0);
}

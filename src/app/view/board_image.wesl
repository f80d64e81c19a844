// An image on a unit square.

import bevy_sprite_render::mesh2d::functions::{get_world_from_local, mesh2d_position_local_to_clip};

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var image: texture_2d<f32>;
@group(constants::MATERIAL_BIND_GROUP) @binding(1) var image_sampler: sampler;

struct Corner {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) position: vec3<f32>) -> Corner {
    let on_screen = mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(position, 1.0));
    return Corner(on_screen, vec2(0.5 + position.x, 0.5 - position.y));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    return textureSampleLevel(image, image_sampler, in.uv, 0.0);
}

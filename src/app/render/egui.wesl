// egui's triangles. Their colours are sRGB, with premultiplied alpha.

struct ToScreen {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

@group(0) @binding(0) var<uniform> to_screen: ToScreen;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Corner {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) colour: vec4<f32>,
}

// The colour is made linear here, and not once for every pixel.
@vertex
fn vertex(
    @location(0) position: vec2<f32>,
    @location(1) uv: vec2<f32>,
    @location(2) srgb: vec4<f32>,
) -> Corner {
    let curve = pow((srgb.rgb + 0.055) / 1.055, vec3(2.4));
    let colour = vec4(select(curve, srgb.rgb / 12.92, srgb.rgb < vec3(0.04045)), srgb.a);
    return Corner(vec4(position * to_screen.scale + to_screen.translation, 0.0, 1.0), uv, colour);
}

@fragment
fn plain(in: Corner) -> @location(0) vec4<f32> {
    return in.colour;
}

@fragment
fn textured(in: Corner) -> @location(0) vec4<f32> {
    return in.colour * textureSampleLevel(image, image_sampler, in.uv, 0.0);
}

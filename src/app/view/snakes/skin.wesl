// Draws the part of a straight run that lies between a snake's tail and its head.
//
// Fragments work in the run's own frame: x along the spine from its origin, and y across.

import bevy_sprite_render::mesh2d::bindings::mesh;
import bevy_sprite_render::mesh2d::functions::{get_world_from_local, mesh2d_position_local_to_clip};

struct Skin {
    front: vec4<f32>,
    back: vec4<f32>,
    gaze: vec2<f32>,
    tail: f32,
    head: f32,
    newest: u32,
    radius: f32,
    pattern: u32,
    dead: u32,
    style: u32,
    solid_parity: u32,
}

@group(constants::MATERIAL_BIND_GROUP) @binding(0) var<uniform> skin: Skin;

// The bits of `style`.
const GAPS: u32 = 1u;
const TRAIL: u32 = 2u;
// The distance from one marking to the next.
const SPACING: f32 = 1.0;
// The colour has faded fully this far from the head, before the texture can take over.
const FADING: f32 = 500.0;

// All that a fragment needs comes from here, since software adapters read uniforms slowly.
struct Corner {
    @builtin(position) on_screen: vec4<f32>,
    @location(0) at: vec2<f32>,
    // The tail, the head, and the first and last x of the spine that is drawn.
    @location(1) @interpolate(flat) ends: vec4<f32>,
    @location(2) @interpolate(flat) front_and_radius: vec4<f32>,
    @location(3) @interpolate(flat) back_and_pattern: vec4<f32>,
    @location(4) @interpolate(flat) gaze_and_dead: vec3<f32>,
    // 1 for gaps, 1 for a trail, and the x of a solid segment.
    @location(5) @interpolate(flat) style: vec3<f32>,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) course: vec4<f32>,
    @location(2) span: vec3<u32>,
) -> Corner {
    let to_run = mat2x2(course.z, -course.w, course.w, course.z);
    let first = f32(bitcast<i32>(span.x - skin.newest));
    let length = f32(span.y);
    let fractions = unpack2x16unorm(mesh[instance].tag);
    let tail = skin.tail - first + fractions.x;
    var head = skin.head - first + fractions.y;
    if span.z != 0u && head > -0.5 {
        head = max(head, 0.0);
    }
    let unseen = head < 0.0 || tail > length;
    let on_screen = mesh2d_position_local_to_clip(get_world_from_local(instance), vec4(position, 1.0));
    return Corner(
        select(on_screen, vec4(2.0, 2.0, 2.0, 1.0), unseen),
        to_run * (position.xy - course.xy),
        vec4(tail, head, max(tail, 0.0), min(head, length)),
        vec4(skin.front.rgb, skin.radius),
        vec4(skin.back.rgb, f32(skin.pattern)),
        vec3(to_run * skin.gaze, f32(skin.dead)),
        vec3(
            f32((skin.style & GAPS) != 0u),
            f32((skin.style & TRAIL) != 0u),
            f32((skin.solid_parity + span.x) & 1u),
        ),
    );
}

// How thick the snake is at `x`: it tapers toward the tail, and swells a little at the head.
// A trail does not taper, and a gap is only a thread.
fn thickness(in: Corner, x: f32) -> f32 {
    let tapering = clamp((in.ends.y - in.ends.x) * 0.7, 0.01, 7.0);
    let thinnest = max(0.45, 1.0 - tapering * 0.3);
    let taper = (1.0 - saturate((x - in.ends.x) / tapering)) * (1.0 - in.style.y);
    let swell = 1.0 - smoothstep(0.1, 1.1, in.ends.y - x);
    let whole = in.front_and_radius.w * mix(1.0, thinnest, taper * taper) * (1.0 + 0.16 * swell);
    if in.style.x == 0.0 {
        return whole;
    }
    let to_solid = min(abs(fract((x - in.style.z) / 2.0 + 0.5) * 2.0 - 1.0), in.ends.y - x);
    let bead = saturate(to_solid / 0.52);
    return whole * max(sqrt(1.0 - bead * bead * bead), 0.12);
}

// How much of a pixel lies within a shape whose edge is `outside` cells away.
fn coverage(in: Corner, outside: f32) -> f32 {
    return saturate(0.5 - outside / length(dpdx(in.at)));
}

@fragment
fn body(in: Corner) -> @location(0) vec4<f32> {
    let x = clamp(in.at.x, in.ends.z, in.ends.w);
    let outside = length(in.at - vec2(x, 0.0)) - thickness(in, x);
    let rearward = saturate((in.ends.y - x) / clamp(in.ends.y - in.ends.x, 8.0, FADING));
    var colour = mix(in.front_and_radius.rgb, in.back_and_pattern.rgb, rearward);
    // A trail glows just behind its head.
    let glow = in.style.y * (1.0 - smoothstep(0.0, 5.0, in.ends.y - x)) * (1.0 - in.gaze_and_dead.z);
    colour = mix(colour, vec3(1.0), 0.35 * glow);
    return vec4(colour, coverage(in, outside));
}

// The distance to a marking's edge, in units of the snake's thickness.
fn marking(pattern: u32, at: vec2<f32>) -> f32 {
    let folded = abs(at);
    switch pattern {
        case 0u: { return length(at) - 0.34; }
        case 1u: { return length(vec2(at.x, max(folded.y - 0.52, 0.0))) - 0.22; }
        case 2u: { return (folded.x + folded.y - 0.66) * 0.7; }
        case 3u: { return abs(length(at) - 0.46) - 0.14; }
        case 4u: { return max(abs(at.x + folded.y - 0.3) * 0.7 - 0.17, folded.y - 0.66); }
        case 5u: { return length(vec2(max(folded.x - 0.6, 0.0), at.y)) - 0.17; }
        case 6u: { return max(min(folded.x, folded.y) - 0.16, max(folded.x, folded.y) - 0.62); }
        default: { return length(vec2(at.x, folded.y - 0.44)) - 0.26; }
    }
}

// Each marking, and the face, is drawn whole by the run that has its middle.
@fragment
fn markings(in: Corner) -> @location(0) vec4<f32> {
    let head = in.ends.y;
    // Each seat's markings start at a place of their own, so overlapping snakes show both.
    // Those of a trail or of beads stay on their cells.
    let moving = head - fract(in.back_and_pattern.w * 0.375) * SPACING;
    let stays = in.style.x + in.style.y > 0.0;
    let lead = select(moving, floor(head + 0.2), stays);
    let x = lead - max(round((lead - in.at.x) / SPACING), 1.0) * SPACING;
    let size = thickness(in, x);
    // One that stays on a corner belongs to the run that ends there.
    let owned = x >= max(in.ends.z, f32(stays)) && x <= in.ends.w && x > in.ends.x + 0.3;
    let mark = marking(u32(in.back_and_pattern.w), (in.at - vec2(x, 0.0)) / size) * size;
    var colour = vec4(in.front_and_radius.rgb, coverage(in, mark) * f32(owned));

    let radius = in.front_and_radius.w * 1.16;
    let gaze = in.gaze_and_dead.xy;
    let face = (in.at - vec2(head, 0.0)) / radius;
    let eye = vec2(dot(face, gaze), abs(face.x * gaze.y - face.y * gaze.x)) - vec2(0.16, 0.5);
    let crossed = max(abs(abs(eye.x) - abs(eye.y)) * 0.7 - 0.07, length(eye) - 0.3);
    let pupil = select(length(eye - vec2(0.13, -0.02)) - 0.21, crossed, in.gaze_and_dead.z > 0.0);
    let white = coverage(in, (length(eye) - 0.4) * radius) * f32(head <= in.ends.w);
    let ink = mix(vec3(1.0), vec3(0.005), coverage(in, pupil * radius));
    return select(colour, vec4(ink, white), white > 0.0);
}

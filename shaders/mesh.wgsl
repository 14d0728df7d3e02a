// What quads keep in the geometry: triangles, gradients and turned clips. src/quad/geometry.rs has the layout.

// That of the quads being drawn, and that of the pass. They differ only for a retained batch.
@group(0) @binding(3) var sb_geometry: texture_2d<u32>;
@group(0) @binding(4) var sb_pass_geometry: texture_2d<u32>;

// The same as `Free` in src/quad/placed.rs.
struct sb_Free {
    @location(7) matrix: vec4u,
    @location(8) shift_flash_intensity: vec4u,
    @location(9) gradient_clips_mesh: vec4u,
}

fn sb_is_mesh(flags: u32) -> bool {
    return SB_MESHES && (sb_form(flags) == SB_FORM_MESH || sb_form(flags) == SB_FORM_SMOOTH_MESH);
}

// Triangles come as a list, of which a quad takes the first two. This is the corner that a vertex is.
fn sb_listed(number: u32) -> u32 {
    return (0x231210u >> (4u * min(number, 6u))) & 3u;
}

// Whether a vertex is past its instance's last triangle, or cannot be placed.
fn sb_is_spare(number: u32, instance: sb_Instance, free: sb_Free) -> bool {
    let is_mesh = sb_is_mesh(instance.source_tint_flags.w);
    let triangles = select(2u, u32(bitcast<f32>(instance.origin_angle_depth.z)), is_mesh);
    return number >= 3u * triangles || !sb_finite(free.matrix) || !sb_finite(free.shift_flash_intensity.xyxy);
}

fn sb_load(geometry: texture_2d<u32>, texel: u32) -> vec4u {
    return textureLoad(geometry, vec2u(texel % SB_GEOMETRY_WIDTH, texel / SB_GEOMETRY_WIDTH), 0);
}

// Sets what sb_place does. Returns where it would put the batch's own (0, 0).
fn sb_set_transform(free: sb_Free) -> vec2f {
    let columns = bitcast<vec4f>(free.matrix);
    let shift = bitcast<vec2f>(free.shift_flash_intensity.xy);
    let carry = sb_carried;
    sb_matrix = mat2x2f(sb_turned(columns.xy, carry.factor), sb_turned(columns.zw, carry.factor));
    let zero = carry.pivot + (sb_turned(shift - carry.pivot, carry.factor) + carry.shift) - sb_globals.origin;
    sb_shift = sb_matrix * sb_globals.origin + zero;
    return zero;
}

// Where a point was before its quad's motion.
fn sb_at_rest(point: vec2f) -> vec2f {
    let carry = sb_carried;
    let pivot = carry.pivot - sb_globals.origin;
    let back = vec2f(carry.factor.x, -carry.factor.y) / max(dot(carry.factor, carry.factor), 1e-30);
    return pivot + sb_turned(point - carry.shift - pivot, back);
}

// A point in the unit square of a frame, whose two texels are given.
fn sb_in_frame(point: vec2f, first: vec4u, last: vec4u) -> vec2f {
    let edges = bitcast<vec4f>(first);
    let arm = point - (bitcast<vec2f>(last.xy) - sb_globals.origin);
    let area = edges.x * edges.w - edges.y * edges.z;
    return vec2f(arm.x * edges.w - arm.y * edges.z, edges.x * arm.y - edges.y * arm.x) / area;
}

// Whether a point is outside any clip of the chain that ends at this texel.
fn sb_is_outside(geometry: texture_2d<u32>, chain: u32, point: vec2f) -> bool {
    var is_inside = true;
    for (var texel = chain; texel != 0u;) {
        let last = sb_load(geometry, texel);
        let at = sb_in_frame(point, sb_load(geometry, texel - 1u), last);
        is_inside &= all(at >= vec2f(0.0)) && all(at < vec2f(1.0));
        texel = select(texel - last.z, 0u, last.z == 0u || last.z > texel);
    }
    return !is_inside;
}

// The colour of a gradient between four corners.
fn sb_gradient(colors: vec4u, at: vec2f) -> vec4f {
    let along = saturate(at);
    let top = mix(sb_bytes(colors.x), sb_bytes(colors.y), along.x);
    return mix(top, mix(sb_bytes(colors.z), sb_bytes(colors.w), along.x), along.y);
}

// The product of the gradients around the one that ends at this texel, for a place in that one's frame.
fn sb_outer_gradients(innermost: u32, in_innermost: vec2f) -> vec4f {
    var color = vec4f(1.0);
    var at = in_innermost;
    for (var texel = innermost; texel != 0u;) {
        let edges = bitcast<vec4f>(sb_load(sb_geometry, texel - 1u));
        let last = sb_load(sb_geometry, texel);
        if last.z == 0u || last.z > texel {
            break;
        }
        let point = (bitcast<vec2f>(last.xy) - sb_globals.origin) + at.x * edges.xy + at.y * edges.zw;
        texel -= last.z;
        at = sb_in_frame(point, sb_load(sb_geometry, texel - 1u), sb_load(sb_geometry, texel));
        color *= sb_gradient(sb_load(sb_geometry, texel - 2u), at);
    }
    return color;
}

// The width of the soft rim of a mesh's edge that has this normal. `placed` is a point of it, after
// `to_pixels`, since under perspective a pixel's size differs from place to place.
fn sb_pixel_along(normal: vec2f, placed: vec4f) -> f32 {
    let x = sb_globals.to_pixels[0];
    let y = sb_globals.to_pixels[1];
    let w = max(placed.w, 1e-9);
    let to_pixels = mat2x2f((x.xy - placed.xy * (x.w / w)) / w, (y.xy - placed.xy * (y.w / w)) / w) * sb_matrix;
    let area = abs(to_pixels[0].x * to_pixels[1].y - to_pixels[0].y * to_pixels[1].x);
    let width = length(to_pixels * vec2f(-normal.y, normal.x)) / max(area, 1e-30);
    // Near the horizon, a whole pixel would reach back to the camera.
    let most = w / max(4.0 * length(vec2f(x.w, y.w) * sb_matrix), 1e-20);
    return select(min(width, most), 0.0, sb_is_on(SB_HARD_EDGES) || placed.w <= 0.0);
}

struct sb_Corner {
    point: vec2f,
    uv: vec2f,
    color: vec4f,
    coverage: f32,
}

// A corner of one of an instance's triangles. `zero` is what sb_set_transform gave.
fn sb_mesh_corner(vertex: u32, instance: sb_Instance, free: sb_Free, zero: vec2f, is_smooth: bool) -> sb_Corner {
    let short = free.gradient_clips_mesh.w + vertex;
    let index = (sb_load(sb_geometry, short / 8u)[(short / 2u) % 4u] >> (16u * (short & 1u))) & 0xffffu;
    // A vertex is five words, so it lies across two texels.
    let word = 5u * index;
    let a = sb_load(sb_geometry, free.gradient_clips_mesh.z + word / 4u);
    let b = sb_load(sb_geometry, free.gradient_clips_mesh.z + word / 4u + 1u);
    let is_odd = (word & 1u) != 0u;
    let early = select(a, vec4u(a.yzw, b.x), is_odd);
    let late = select(vec4u(a.zw, b.xy), vec4u(a.w, b.xyz), is_odd);
    let words = select(early, late, (word & 2u) != 0u);

    var position = bitcast<vec2f>(words.xy);
    var coverage = 1.0;
    if is_smooth {
        // The same as `EdgeVertex` in src/quad/mesh.rs.
        let outwards = sb_shorts(words.zz).xy / 4096.0;
        let room = bitcast<f32>(words.w);
        // The normals of the two edges that meet here lie to either side of that.
        let middle = outwards / max(length(outwards), 1e-20);
        let cosine = 1.0 / max(length(outwards), 1.0);
        let sine = sqrt(max(1.0 - cosine * cosine, 1e-4));
        let depth = select(0u, instance.origin_angle_depth.w, sb_is_on(SB_DEPTH_PLACES));
        let placed = sb_globals.to_pixels * vec4f(sb_matrix * position + zero, bitcast<f32>(depth), 1.0);
        let pixels = vec2f(
            sb_pixel_along(sb_turned(middle, vec2f(cosine, sine)), placed),
            sb_pixel_along(sb_turned(middle, vec2f(cosine, -sine)), placed),
        );
        let moves = select(-min(pixels / 2.0, vec2f(room)), pixels / 2.0, room < 0.0);
        position += sb_turned(middle, vec2f((moves.x + moves.y) / cosine, (moves.x - moves.y) / sine) / 2.0);
        let pixel = min(pixels.x, pixels.y);
        coverage = select(saturate(2.0 * room / max(pixel, 1e-30)), 1.0, pixel == 0.0 && room >= 0.0);
    }
    let uv = select(bitcast<vec2f>(words.zw), vec2f(0.0), is_smooth || !sb_finite(words.zwzw));
    return sb_Corner(sb_matrix * position + zero, uv, sb_bytes(b[word % 4u]), coverage);
}

// From a quad's corner to a place in the bound texture.
//
// A *texel* here is a position measured from the centre of the first texel that a quad may show. It
// is the same number whether the picture is alone, in an atlas or in the pool, and is rounded before
// the place is added. So all three give the same pixels, to the bit.

@group(1) @binding(0) var sb_texture: texture_2d<f32>;
@group(1) @binding(1) var sb_sampler: sampler;

const SB_CLAMPS = vec2(SB_ADDRESS_X == SB_CLAMP, SB_ADDRESS_Y == SB_CLAMP);
const SB_ENDLESS = 1e30;
// Samplers tell this many places apart from one texel to the next.
const SB_STEPS = select(256.0, 1.0, SB_POINT);

// One corner of a picture's quad.
struct sb_Picture {
    // Of the quad, and of the upright picture. A trimmed side moves them out past 0 or 1.
    corner: vec2f,
    local: vec2f,
    texel: vec2f,
    // The centres of the first and the last texel that it may show, in the bound texture. A side
    // where it fades out is negated, and an axis that repeats ends at SB_ENDLESS.
    limits: vec4f,
    // The first of those in the picture's own texture, and that texture's size.
    own: vec4f,
}

fn sb_has(flags: u32, x: u32, y: u32) -> vec2<bool> {
    return (vec2u(flags) & vec2u(x, y)) != vec2u(0u);
}

// Where a point of the upright picture is stored, as a fraction of the source.
fn sb_stored(local: vec2f, flags: u32) -> vec2f {
    let clockwise = select(local, vec2f(1.0 - local.y, local.x), (flags & SB_TURNED_CLOCKWISE) != 0u);
    return select(clockwise, vec2f(local.y, 1.0 - local.x), (flags & SB_TURNED_COUNTER_CLOCKWISE) != 0u);
}

fn sb_is_turned(flags: u32) -> bool {
    return (flags & (SB_TURNED_CLOCKWISE | SB_TURNED_COUNTER_CLOCKWISE)) != 0u;
}

// The part of the upright picture that a row of the table keeps, as min and max.
fn sb_kept(row: vec4u, source: vec4f, flags: u32) -> vec4f {
    let kept = sb_shorts(row.zw);
    let stored = (kept - source.xyxy) / select(source.zwzw, vec4f(1.0), source.zwzw == vec4f(0.0));
    let back = select(flags, ~flags, sb_is_turned(flags));
    let a = sb_stored(stored.xy, back);
    let b = sb_stored(stored.zw, back);
    let keeps_all = all(abs(kept) >= vec4f(32767.0)) || sb_epoch.x != sb_globals.epoch;
    return select(vec4f(min(a, b), max(a, b)), vec4f(-1.0, -1.0, 2.0, 2.0), keeps_all);
}

// A rectangle's least and greatest corner. Its size may be negative.
fn sb_ends(rect: vec4f) -> vec4f {
    return vec4f(min(rect.xy, rect.xy + rect.zw), max(rect.xy, rect.xy + rect.zw));
}

// `shown` is the rectangle that the quad spans, which is its source unless it has a window.
fn sb_picture(vertex: u32, instance: sb_Instance, shown: vec4f) -> sb_Picture {
    let flags = instance.source_tint_flags.w ^ sb_form(instance.source_tint_flags.w);
    let source = sb_shorts(instance.source_tint_flags.xy);
    let ends = sb_ends(source);
    let flipped = sb_has(flags, SB_FLIP_X, SB_FLIP_Y);
    let number = (flags >> SB_TEXTURE_SHIFT) + sb_globals.first_row;
    let row = textureLoad(sb_table, vec2u(number % SB_TABLE_WIDTH, number / SB_TABLE_WIDTH), 0);
    let place = sb_shorts(row.xy);

    // The part of the upright picture that the quad spans.
    var span = vec4f(0.0, 0.0, 1.0, 1.0);
    var fades = vec4(false);
    if SB_FADES {
        // Ink is filtered half a texel past a trimmed side. A hair less keeps the edge off pixels' centres.
        let reach = 0.496 / max(abs(select(source.zw, source.wz, sb_is_turned(flags))), vec2f(1.0));
        let low = select(vec2f(0.0), -reach, sb_has(flags, SB_TRIMMED_LEFT, SB_TRIMMED_TOP));
        let high = select(vec2f(1.0), 1.0 + reach, sb_has(flags, SB_TRIMMED_RIGHT, SB_TRIMMED_BOTTOM));
        let a = source.xy + sb_stored(low, flags) * source.zw;
        let b = source.xy + sb_stored(high, flags) * source.zw;
        fades = vec4(min(a, b) < ends.xy - 0.25, max(a, b) > ends.zw + 0.25);
        span = select(vec4f(low, high), span, SB_POINT);
    }
    span = clamp(sb_kept(row, source, flags), span.xyxy, span.zwzw);

    var out: sb_Picture;
    out.local = select(span.xy, span.zw, (sb_corner(vertex) > vec2f(0.5)) != flipped);
    out.corner = select(out.local, 1.0 - out.local, flipped);

    let has_window = SB_WINDOWS && (flags & SB_KIND) == SB_KIND_WINDOW;
    let if_clamping = (flags & SB_CLAMP_TO_SOURCE) != 0u || sb_is_on(SB_ALL_CLAMP_TO_SOURCE);
    let stays = select(vec2((flags & SB_NO_REPEAT) != 0u), vec2(if_clamping), SB_CLAMPS) | vec2(has_window);
    let whole = vec4f(0.5, 0.5, place.zw - 0.5);
    let inside = clamp(ends + vec4f(0.5, 0.5, -0.5, -0.5), whole.xyxy, whole.zwzw);
    let outermost = vec4f(whole.xy, select(vec2f(SB_ENDLESS), whole.zw, SB_CLAMPS));
    let limits = select(outermost, inside, stays.xyxy | fades);

    out.texel = (shown.xy - limits.xy) + sb_stored(out.local, flags) * shown.zw;
    out.limits = select(limits + place.xyxy, -(limits + place.xyxy), fades);
    out.own = vec4f(limits.xy, place.zw);
    return out;
}

// Rounds a texel as the filter would. `width` is how much it changes from pixel to pixel.
fn sb_snap(texel: vec2f, width: vec2f) -> vec2f {
    var at = texel;
    if SB_SHARP {
        // Move to the texel's centre, unless the pixel lies across the edge between two.
        at = floor(texel) + saturate((fract(texel) - 0.5) / clamp(width, vec2f(1e-5), vec2f(1.0)) + 0.5);
    }
    return floor(at * SB_STEPS + 0.5) / SB_STEPS;
}

// The nearest place to a texel that is within the limits, in the bound texture.
fn sb_within(texel: vec2f, limits: vec4f) -> vec2f {
    var ends = limits;
    if SB_FADES {
        ends = abs(limits);
    }
    let repeats = !SB_CLAMPS & (ends.zw >= vec2f(SB_ENDLESS));
    return min(ends.xy + select(max(texel, vec2f(0.0)), texel, repeats), ends.zw);
}

// What is left of the ink at a texel, once the transparency past a trimmed side is mixed in.
fn sb_fade(texel: vec2f, limits: vec4f) -> f32 {
    if SB_FADES {
        let past = vec4f(-texel, texel - (abs(limits.zw) - abs(limits.xy)));
        let left = 1.0 - select(vec4f(0.0), saturate(past), limits < vec4f(0.0));
        return left.x * left.y * left.z * left.w;
    }
    return 1.0;
}

fn sb_read(place: vec2f) -> vec4f {
    return textureSampleLevel(sb_texture, sb_sampler, place / vec2f(textureDimensions(sb_texture)), 0.0);
}

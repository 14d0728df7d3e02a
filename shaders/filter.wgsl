// Filtering that a sampler cannot do: repeating part of a texture, converting a host's texels, and
// keeping mipmaps inside the source.

// What a pixel's picture is read with. It is kept here so that an effect can sample from anywhere.
struct sb_Sampling {
    limits: vec4f,
    own: vec4f,
    // The least and the greatest corner of what the quad shows, in its own texture.
    shown: vec4f,
    // A window's untrimmed picture: its first texel and its size.
    picture: vec4f,
    // The texel's change from pixel to pixel.
    dx: vec2f,
    dy: vec2f,
    // A window's address modes on the stored axes.
    address: vec2u,
    flags: u32,
    coverage: f32,
}

var<private> sb_sampling: sb_Sampling;

fn sb_filter(exact: vec2f) -> vec4f {
    let s = sb_sampling;
    var texel = sb_snap(exact, abs(s.dx) + abs(s.dy));
    let has_window = SB_WINDOWS && (s.flags & SB_KIND) == SB_KIND_WINDOW;
    let fade = sb_fade(texel, s.limits);
    if has_window {
        let stays = (s.flags & SB_CLAMP_TO_SOURCE) != 0u || sb_is_on(SB_ALL_CLAMP_TO_SOURCE);
        let inside = min(max(texel, floor(s.shown.xy) + 0.5 - s.own.xy), ceil(s.shown.zw) - 0.5 - s.own.xy);
        texel = select(texel, inside, (s.address == vec2u(SB_CLAMP)) & vec2(stays));
    } else {
        texel = sb_within(texel, s.limits) - abs(s.limits.xy);
    }
    if SB_MIPMAPPED {
        let is_whole = all(abs(s.limits.xy) <= vec2f(0.5)) && all(abs(s.limits.zw) >= s.own.zw - 0.5);
        let sampler_can = is_whole && !(SB_ANISOTROPIC && sb_is_on(SB_ALL_CLAMP_TO_SOURCE));
        if !has_window && (sampler_can || sb_globals.last_level == 0.0) {
            let uv = (s.own.xy + texel) / s.own.zw;
            return textureSampleGrad(sb_texture, sb_sampler, uv, s.dx / s.own.zw, s.dy / s.own.zw) * fade;
        }
        if max(length(s.dx), length(s.dy)) > 1.001 {
            if has_window {
                let folded = sb_fold(floor(texel + 0.5));
                return sb_filter_levels(folded + texel - floor(texel + 0.5)) * f32(all(sb_has_ink(folded)));
            }
            return sb_filter_levels(texel) * fade;
        }
    }
    if SB_WINDOWS || SB_CONVERTED {
        return sb_filter_texels(texel, has_window) * fade;
    }
    return sb_read(abs(s.limits.xy) + texel) * fade;
}

// The texel of a window's picture that is seen at a whole texel anywhere.
fn sb_fold(texel: vec2f) -> vec2f {
    let size = sb_sampling.picture.zw;
    let at = texel - sb_sampling.picture.xy;
    let in_pair = at - floor((at + 0.5) / (2.0 * size)) * (2.0 * size);
    let second = select(2.0 * size - 1.0 - in_pair, in_pair - size, sb_sampling.address == vec2u(SB_WRAP));
    let repeated = select(second, in_pair, in_pair < size);
    let clamped = clamp(at, vec2f(0.0), size - 1.0);
    return sb_sampling.picture.xy + select(repeated, clamped, sb_sampling.address == vec2u(SB_CLAMP));
}

// On each axis, whether a texel of a window's picture was left by trimming.
fn sb_has_ink(texel: vec2f) -> vec2<bool> {
    return (texel >= vec2f(0.0)) & (texel <= sb_sampling.limits.zw - sb_sampling.limits.xy);
}

// Mixes the four nearest texels, and reads them one by one only if it must.
fn sb_filter_texels(texel: vec2f, has_window: bool) -> vec4f {
    var pair = vec4f(floor(texel), floor(texel) + 1.0);
    let along = texel - pair.xy;
    var weights = vec4f(1.0 - along, along);
    var at_once = !SB_CONVERTED;
    if has_window {
        pair = vec4f(sb_fold(pair.xy), sb_fold(pair.zw));
        let ink = vec4(sb_has_ink(pair.xy), sb_has_ink(pair.zw));
        weights *= vec4f(ink);
        at_once &= all(ink.xy & ((along == vec2f(0.0)) | (ink.zw & (pair.zw == pair.xy + 1.0))));
    }
    var sum = vec4f(0.0);
    // A software rasteriser runs both sides of a branch, but leaves a loop early.
    for (var tap = 0u; tap < select(4u, 1u, at_once); tap++) {
        let is_second = sb_corner(tap) > vec2f(0.5);
        let weight = select(select(weights.xy, weights.zw, is_second), vec2f(1.0), at_once);
        let at = select(select(pair.xy, pair.zw, is_second), pair.xy + along, at_once);
        sum += sb_convert(sb_read(abs(sb_sampling.limits.xy) + at)) * (weight.x * weight.y);
    }
    return sum;
}

// Makes a host's texel one of ours.
fn sb_convert(texel: vec4f) -> vec4f {
    if SB_CONVERTED {
        let premultiplied = select(texel, vec4f(texel.rgb * texel.a, texel.a), sb_is_on(SB_STRAIGHT_TEXELS));
        return select(premultiplied, sb_to_gamma(premultiplied), sb_is_on(SB_LINEAR_TEXELS));
    }
    return texel;
}

fn sb_level_size(level: f32) -> vec2f {
    return vec2f(max(vec2u(sb_sampling.own.zw) >> vec2u(u32(level)), vec2u(1u)));
}

// The first and the last uv at which a mipmap has nothing but the source in it. There is none if
// the first is the greater.
fn sb_level_limits(level: f32) -> vec4f {
    let size = sb_sampling.own.zw;
    let level_size = sb_level_size(level);
    let ends = abs(sb_sampling.limits) + vec4f(-0.5, -0.5, 0.5, 0.5);
    // Halving an odd size spreads each texel a little into its neighbours.
    let spread = vec2f((vec2u(level_size) << vec2u(u32(level))) != vec2u(size));
    let scaled = ends * (level_size / size).xyxy;
    let first = select(ceil(scaled.xy - 1e-3) + spread, vec2f(0.0), ends.xy <= vec2f(0.0));
    let end = select(floor(scaled.zw + 1e-3) - spread, level_size, ends.zw >= size);
    let limits = vec4f(first + 0.5, end - 0.5) / level_size.xyxy;
    return select(limits, vec2f(-SB_ENDLESS, SB_ENDLESS).xxyy, ends.zwzw >= vec4f(SB_ENDLESS));
}

// Mixes two mipmaps, and under the anisotropic filter up to four places in each.
fn sb_filter_levels(texel: vec2f) -> vec4f {
    let s = sb_sampling;
    let lengths = vec2f(length(s.dx), length(s.dy));
    let longest = max(lengths.x, lengths.y);
    let places = select(1.0, clamp(round(longest / max(min(lengths.x, lengths.y), 1.0)), 1.0, 4.0), SB_ANISOTROPIC);
    let stride = select(s.dy, s.dx, lengths.x > lengths.y) / places;
    var level = clamp(log2(longest / places), 0.0, sb_globals.last_level);
    level = select(level, round(level), SB_POINT);
    while level > 0.0 {
        let limits = sb_level_limits(ceil(level));
        if all(limits.xy <= limits.zw) {
            break;
        }
        level = ceil(level) - 1.0;
    }
    var sum = vec4f(0.0);
    for (var tap = 0u; tap < 2u * u32(places); tap++) {
        let is_smaller = (tap & 1u) != 0u;
        let own_level = select(floor(level), ceil(level), is_smaller);
        let limits = sb_level_limits(own_level);
        let at = s.own.xy + texel + stride * (f32(tap / 2u) + 0.5 - places / 2.0);
        let color = textureSampleLevel(sb_texture, sb_sampler, clamp(at / s.own.zw, limits.xy, limits.zw), own_level);
        sum += color * select(1.0 - fract(level), fract(level), is_smaller);
    }
    return sum / places;
}

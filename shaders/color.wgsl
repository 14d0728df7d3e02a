// Conversions between our colours, which are premultiplied and in gamma space, and a host's.

fn sb_decode(c: vec3f) -> vec3f {
    return select(pow((max(c, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn sb_encode(c: vec3f) -> vec3f {
    return select(1.055 * pow(max(c, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3f(0.0031308));
}

// A curve belongs on the colour before it was premultiplied. A channel above its alpha is added
// light, which has no such colour, so there the curve spans from alpha to 1, and above 1 it is
// applied as it is. This gives that span's start and length for each channel.
struct sb_Span {
    start: vec3f,
    length: vec3f,
}

fn sb_span(color: vec4f) -> sb_Span {
    let alpha = vec3f(saturate(color.a));
    let glows = color.rgb > alpha;
    let bright = color.rgb >= vec3f(1.0);
    let start = select(select(vec3f(0.0), alpha, glows), vec3f(0.0), bright);
    return sb_Span(start, max(select(alpha, 1.0 - start, glows | bright), vec3f(1e-6)));
}

fn sb_to_linear(color: vec4f) -> vec4f {
    let span = sb_span(color);
    return vec4f(span.start + span.length * sb_decode((color.rgb - span.start) / span.length), color.a);
}

fn sb_to_gamma(color: vec4f) -> vec4f {
    let span = sb_span(color);
    return vec4f(span.start + span.length * sb_encode((color.rgb - span.start) / span.length), color.a);
}

// Moves a colour towards a flash, whose alpha is the amount.
fn sb_flashed(color: vec4f, flash: u32) -> vec4f {
    let towards = sb_bytes(flash);
    // Added light has more colour than alpha.
    let strength = max(color.a, saturate(max(color.r, max(color.g, color.b))));
    return vec4f(color.rgb * (1.0 - towards.a) + towards.rgb * strength, color.a);
}

// With no alpha, the default blend adds a colour.
fn sb_added(color: vec4f, flags: u32) -> vec4f {
    return vec4f(color.rgb, select(color.a, 0.0, (flags & SB_ADDITIVE) != 0u && !sb_is_on(SB_BLEND_ADDS)));
}

// The last step of every fragment.
fn sb_output(color: vec4f) -> vec4f {
    if SB_OVERDRAW {
        return vec4f(1.0 / 4.0, 1.0 / 12.0, 1.0 / 32.0, 1.0);
    }
    if SB_LINEAR_TARGET {
        if SB_STRAIGHT_OUTPUT {
            return vec4f(sb_decode(color.rgb), color.a);
        }
        return sb_to_linear(color);
    }
    return color;
}

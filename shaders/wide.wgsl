// Whole numbers of 64 and 96 bits, low word first, since WGSL has none.

fn sb_less(a: vec2u, b: vec2u) -> bool {
    return select(a.y < b.y, a.x < b.x, a.y == b.y);
}

fn sb_minus(a: vec2u, b: vec2u) -> vec2u {
    return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn sb_float(a: vec2u) -> f32 {
    return f32(a.y) * 4294967296.0 + f32(a.x);
}

fn sb_times(a: u32, b: u32) -> vec2u {
    let x = vec2u(a & 0xffffu, a >> 16u);
    let y = vec2u(b & 0xffffu, b >> 16u);
    let first = x.y * y.x + ((x.x * y.x) >> 16u);
    let second = x.x * y.y + (first & 0xffffu);
    return vec2u(a * b, x.y * y.y + (first >> 16u) + (second >> 16u));
}

// One step of long division, by a divisor of up to 48 bits: brings down 16 bits, and returns the rest.
fn sb_bring_down(rest: vec2u, digit: u32, divisor: vec2u) -> vec2u {
    let whole = vec2u((rest.x << 16u) | (digit & 0xffffu), (rest.y << 16u) | (rest.x >> 16u));
    // The quotient is below 2^16, so floats miss it by far less than a quarter. This is it, or one less.
    let quotient = u32(max(sb_float(whole) / sb_float(divisor) - 0.25, 0.0));
    let left = sb_minus(whole, sb_times(divisor.x, quotient) + vec2u(0u, divisor.y * quotient));
    return select(sb_minus(left, divisor), left, sb_less(left, divisor));
}

// Of a number of up to 80 bits.
fn sb_remainder(number: vec3u, divisor: vec2u) -> vec2u {
    var rest = sb_bring_down(vec2u(0u), number.z, divisor);
    rest = sb_bring_down(sb_bring_down(rest, number.y >> 16u, divisor), number.y, divisor);
    return sb_bring_down(sb_bring_down(rest, number.x >> 16u, divisor), number.x, divisor);
}

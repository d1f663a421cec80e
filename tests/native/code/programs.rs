//! Seeded compute shaders that mix effects, expressions and jumps, with no undefined behaviour.
//!
//! A template's `$` marks are filled in turn: `u`, `i`, `b` and `v` with a uint, int, bool or uvec3 value,
//! `t` with a uint target, `B` with a block and `L` with the body of a loop.

const HEAD: &str = "#version 450
layout(local_size_x = 32) in;
layout(set = 0, binding = 0, std430) buffer Data { uint words[]; };
struct Pair { uint first; ivec2 second; };
uint base, state;
uint touch(uint x) { state = state * 3u + x; words[base + (x & 3u)] ^= state; return state >> 3; }
uint peek(uint x) { return words[base + (x & 3u)] + state; }
bool change(inout uint x, out uint y) { y = x >> 1; x = x * 5u + 1u; return (y & 4u) != 0u; }
";
const VARIABLES: &str =
    "uint c = a ^ b, list[4] = uint[](a, b, 3u, 4u); int s = int(a) >> 3; bool flag = a < b;
uvec3 v = uvec3(a, b, 7u); Pair pair = Pair(b, ivec2(s, 1));\n";
const RESULT: &str = "a + b * 3u + c * 5u + uint(s) + uint(flag) + v.x + v.y * 7u + v.z * 9u + list[0] + list[1] * 3u + \
    list[2] * 5u + list[3] * 7u + pair.first + uint(pair.second.x - pair.second.y)";

const TARGETS: &[&str] =
    &["a", "b", "c", "a", "b", "state", "v.x", "v.z", "pair.first", "list[1]", "words[base + 2u]"];
const INDEXED_TARGETS: &[&str] = &["$t", "$t", "list[$u & 3u]", "words[base + ($u & 7u)]", "v[$u % 3u]"];
const UINTS: &[&str] = &[
    "($u + $u)",
    "($u - $u)",
    "($u * $u)",
    "($u ^ $u)",
    "($u & $u)",
    "($u | $u)",
    "($u >> ($u & 7u))",
    "($u << 3)",
    "($u / ($u | 1u))",
    "($u % 13u)",
    "(~$u)",
    "uint($i)",
    "($b ? $u : $u)",
    "min($u, $u)",
    "touch($u)",
    "peek($u)",
    "$t++",
    "(--$t)",
    "($t += $u)",
    "($t = $u)",
    "$v.y",
    "uint(bitCount($u))",
    "atomicAdd(words[base + 1u], $u)",
    "$t",
    "$t",
    "5u",
    "uint(float($u & 255u) * 0.5 + 3.0)",
    "bitfieldExtract($u, 3, 9)",
];
const INTS: &[&str] = &[
    "int($u)",
    "($i >> 5)",
    "(-$i)",
    "($i + -7)",
    "($i / 3)",
    "max($i, $i)",
    "abs($i >> 1)",
    "findMSB($u)",
    "s",
    "pair.second[$u & 1u]",
];
const BOOLS: &[&str] = &[
    "($u < $u)",
    "($i >= $i)",
    "(($u & 3u) == 1u)",
    "(($u & 8u) != 0u)",
    "($b && $b)",
    "($b || $b)",
    "($b ^^ $b)",
    "(!$b)",
    "($b ? $b : $b)",
    "change($t, c)",
    "any(lessThan($v, $v))",
    "flag",
];
const VECTORS: &[&str] =
    &["v", "uvec3($u)", "uvec3($u, v.zx)", "($v + $v)", "($v * $u)", "$v.yxz", "uvec3(ivec3($v) >> 2)"];
const STATEMENTS: &[&str] = &[
    "$t = $u;",
    "$t = $u;",
    "$t ^= $u;",
    "$t += $u;",
    "s = $i;",
    "flag = $b;",
    "v = $v;",
    "v.zx = $v.xy;",
    "v.xy += $u;",
    "pair.second.y = $i;",
    "pair = Pair($u, pair.second.yx);",
    "{ uint held = a; a = b; b = c; c = held; }",
    "{ uint held = $u; $t = $u; $t += held; }",
    "{ uint held[4] = list; list[$u & 3u] = $u; c += held[$u & 3u]; }",
    "change($t, b);",
    "touch($u);",
];
const COMPOUNDS: &[&str] = &[
    "if ($b) $B",
    "if ($b) $B else $B",
    "if ($b) $B else if ($b) $B else $B",
    "for (uint n# = 0u; n# < 3u; n#++) $L",
    "for (uint n# = $u & 3u; n# != 0u && $b; n#--, $t += $u) $L",
    "for (uint n# = 0u; n# < 3u; n# += $b && $b ? 1u : 2u) $L",
    "{ uint n# = 0u; while (n#++ < 3u) $L }",
    "{ uint n# = 0u; do $L while (++n# < 3u && $b); }",
    "do $L while (false);",
    "switch ($u & 3u) { case 0u: $B break; case 1u: $B case 2u: $B break; default: $B }",
    "switch ($i >> 30) { default: $B case -1: if ($b) break; $B break; case 1: case -2: $B }",
];

struct Generator {
    state: u64,
    text: String,
    /// The number of helper functions so far.
    functions: usize,
    loops: usize,
}

pub fn generate(seed: u64) -> String {
    let mut generator = Generator { state: seed, text: HEAD.into(), functions: 0, loops: 0 };
    for number in 0..2 {
        generator.text += &format!("uint f{number}(uint a, inout uint b) {{\n{VARIABLES}");
        (0..4).for_each(|_| generator.statement(2 + number, false));
        generator.text += &format!("return {RESULT};\n}}\n");
        generator.functions += 1;
    }
    generator.text
        + "void main() {
    base = gl_LocalInvocationID.x * 32u;
    state = words[base + 8u];
    words[base + 16u] = f1(words[base + 9u], words[base + 10u]);
    words[base + 17u] = f0(words[base + 11u], words[base + 12u]) + state;
}\n"
}

impl Generator {
    /// Steele, Lea and Flood's SplitMix64.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % limit
    }

    fn statement(&mut self, depth: usize, is_in_loop: bool) {
        let choices = match self.below(10) {
            0..4 if depth > 0 => COMPOUNDS,
            4 | 5 if is_in_loop => &[
                "if ($b) break;",
                "if ($b) continue;",
                "if ($b) { $t = $u; continue; }",
                "if ($b) { $t = $u; break; }",
            ],
            6 if depth < 2 => &["if ($b && $b) return $u;"],
            7 if self.functions > 0 => &["$t += f0($u, $t);"],
            _ => STATEMENTS,
        };
        self.fill(choices, 2, depth, is_in_loop);
        self.text.push('\n');
    }

    /// `size` bounds the nesting of expressions, and `depth` that of statements.
    fn fill(&mut self, choices: &[&str], size: usize, depth: usize, is_in_loop: bool) {
        self.loops += 1;
        let template = choices[self.below(choices.len())].replace('#', &self.loops.to_string());
        let mut pieces = template.split('$');
        self.text += pieces.next().unwrap();
        for piece in pieces {
            let (mark, rest) = piece.split_at(1);
            let choices = match (mark, size) {
                ("B" | "L", _) => {
                    self.text += "{\n";
                    (0..1 + self.below(2)).for_each(|_| self.statement(depth - 1, is_in_loop || mark == "L"));
                    &["}"]
                }
                ("u" | "t", 0) => TARGETS,
                ("i", 0) => &["s", "int(a)", "pair.second.x"],
                ("b", 0) => &["flag", "(a < c)", "((b & 2u) == 0u)"],
                ("v", 0) => &["v"],
                ("t", _) => INDEXED_TARGETS,
                ("u", _) => UINTS,
                ("i", _) => INTS,
                ("b", _) => BOOLS,
                _ => VECTORS,
            };
            self.fill(choices, size.saturating_sub(1), 0, false);
            self.text += rest;
        }
    }
}

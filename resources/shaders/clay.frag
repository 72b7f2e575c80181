// The light of the engine's renderer: a warm key, a cool fill, the sky and a broad sheen.
uniform int paint; // 0: the tint, 1: the corners' colours, 2: the texture
uniform vec3 tint;
uniform sampler2D image;
uniform vec3 light;
uniform float softness; // how much there is of all but the key light
uniform float veil;     // the opacity of a surface that faces the eye; below 1 for a ghost

in vec3 seen_normal;
in vec2 seen_uv;
in vec3 seen_colour;

out vec4 pixel;

void main()
{
  vec3 base = paint == 0 ? tint : seen_colour;

  if (paint == 2)
    base = texture(image, seen_uv).rgb;

  // Windings cannot be trusted, so every surface faces the eye.
  vec3 n = seen_normal / max(length(seen_normal), 1e-6);
  n = n.z < 0.0 ? -n : n;

  float wrap = 0.12 * softness;
  float key = max(dot(n, light) + wrap, 0.0) / (1.0 + wrap);
  float fill = max(dot(n, vec3(0.85, -0.3, 0.3)), 0.0);
  float sheen = pow(max(dot(n, normalize(light + vec3(0.0, 0.0, 1.0))), 1e-4), 16.0);
  vec3 glow = vec3(0.98, 0.95, 0.89) * key * mix(1.5, 0.35 + 0.65 * key, softness) +
              softness * (vec3(0.15, 0.17, 0.21) * fill + 0.15 + 0.06 * n.y);
  vec3 shade = sqrt(min(base * base * glow + 0.055 * softness * sheen, 1.0));
  float edge = 1.0 - n.z;
  float alpha = min(veil + 0.36 * edge * edge * edge, 1.0);

  pixel = vec4(shade.bgr * alpha, alpha);
}

// To the camera's axes, and from there to an image whose first row is the top one.
uniform mat3 rotation;
uniform vec4 placing; // translation, then scale
uniform vec4 lens;    // the magnifications of x, y and depth, then the convergence
uniform float lead;   // how much nearer than it is the layer counts in the depth test
uniform float point_size;

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 colour;

out vec3 seen_normal;
out vec2 seen_uv;
out vec3 seen_colour;

void main()
{
  vec3 v = placing.w * (rotation * position) + placing.xyz;

  gl_Position = vec4(lens.xyz * vec3(v.x, -v.y, -v.z - lead), 1.0 - lens.w * v.z);
  gl_PointSize = point_size;
  seen_normal = rotation * normal;
  seen_uv = vec2(uv.x, 1.0 - uv.y);
  seen_colour = colour.rgb;
}

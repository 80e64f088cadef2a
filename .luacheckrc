std = "lua54"
max_line_length = 120
self = false
read_globals = {
  "audio", "color", "ecs", "editor", "hud", "input", "screen", "storage", "test", "timer", "vec3",
  world = { other_fields = true, fields = { timeScale = { read_only = false } } },
}

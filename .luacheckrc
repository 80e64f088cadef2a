std = "lua54"
max_line_length = 120
self = false
read_globals = { "color", "ecs", "editor", "hud", "input", "vec3", "world" }

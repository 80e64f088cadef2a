return { properties = { speed = 1, target = { type = "entity" } } }

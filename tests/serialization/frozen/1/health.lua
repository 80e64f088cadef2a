ecs.component("health", { max = 100 })
ecs.policy("mortal", { components = { "health" } })

-- The policy `mortal`: an entity that can be hurt, heals over time, and is destroyed when nothing is left.
-- It takes { "hurt", entity, amount } and publishes { "died", name }.

ecs.component("health", {
  max = { default = 100, min = 1, step = 1, help = "How much it can take." },
  regen = { default = 1, min = 0, unit = "/s", help = "How fast it heals." },
}, { help = "How much hurt it survives." })

ecs.component("vitals", { current = 0 }, { derived = true })

-- It runs again whenever `health.max` is changed, but not for `health.regen`.
ecs.transform("fill", {
  help = "Starts it at full health.",
  input = { "health.max" },
  output = { "vitals" },
  run = function(entity)
    entity.vitals.current = entity.health.max
  end,
})

local hurts = world:subscribe { "hurt" }

---@param entity Entity
---@param amount number
local function hurt(entity, amount)
  if not (entity.health and entity.health.live) then
    return
  end

  entity.vitals.current = entity.vitals.current - amount
  if entity.vitals.current <= 0 then
    world:publish { "died", entity.name }
    entity:destroy()
  end
end

ecs.system("vitality", {
  help = "Heals, and takes the hurts of this frame.",
  steps = {
    update = {
      provides = { "healing" },
      run = function(world, dt)
        for _, health, vitals in world:each("health", "vitals") do
          vitals.current = math.min(health.max, vitals.current + health.regen * dt)
        end
      end,
    },
    late_update = {
      needs = { "healing" },
      run = function()
        for message in hurts:each() do
          hurt(message[2], message[3] or 1)
        end
      end,
    },
  },
})

ecs.policy("mortal", {
  help = "Has health, and can be hurt and destroyed.",
  requires = { "spatial" },
  components = { "health", "vitals" },
  transforms = { "fill" },
  systems = { "vitality" },
})

-- The policy `treasure`: it turns and bobs until its finder comes near, and keeps a room switched off until then.

ecs.component("treasure", {
  finder = { type = "entity", help = "Who can take it." },
  opens = { type = "entity", help = "What stays inactive until it is taken." },
  reach = { default = 1.6, min = 0, unit = "m" },
})

---@param entity Entity
---@param treasure table
---@return boolean
local function isFound(entity, treasure)
  return treasure.finder ~= nil and treasure.finder:worldPosition():distance(entity:worldPosition()) < treasure.reach
end

ecs.system("treasures", { steps = { update = {
  run = function(world, dt)
    for entity, treasure in world:each("treasure") do
      entity:rotate(0, 80 * dt, 0)
      entity:translate(0, math.cos(world.time * 2) * 0.15 * dt, 0)

      local found = isFound(entity, treasure)
      if treasure.opens then
        treasure.opens.active = found
      end
      if found then
        entity.active = false
        world:publish { "treasure.taken", entity }
      end
    end
  end,
} } })

ecs.policy("treasure", { requires = { "spatial" }, components = { "treasure" }, systems = { "treasures" } })

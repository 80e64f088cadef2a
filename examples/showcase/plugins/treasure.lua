-- The policy `treasure`: it turns and bobs until whoever it waits for comes near, and then opens a room.

ecs.component("treasure", {
  finder = { type = "entity", help = "Who can take it." },
  opens = { type = "entity", help = "An inactive room that taking it switches on." },
  reach = { default = 1.3, min = 0, unit = "m" },
})

---@param entity Entity
---@param treasure table
local function take(entity, treasure)
  entity.active = false
  if treasure.opens then
    treasure.opens.active = true
  end
  world:publish { "treasure.taken", entity }
end

ecs.system("treasures", { steps = { update = {
  run = function(world, dt)
    for entity, treasure in world:each("treasure") do
      entity:rotate(0, 80 * dt, 0)
      entity:translate(0, math.cos(world.time * 2) * 0.25 * dt, 0)

      if treasure.finder and treasure.finder:worldPosition():distance(entity:worldPosition()) < treasure.reach then
        take(entity, treasure)
      end
    end
  end,
} } })

ecs.policy("treasure", { requires = { "spatial" }, components = { "treasure" }, systems = { "treasures" } })

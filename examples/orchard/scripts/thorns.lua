---Hurts every mortal entity that is near.
---@class Thorns: Script
---@field damage number
---@field radius number
local Thorns = {
  properties = {
    damage = { default = 60, min = 0, unit = "/s" },
    radius = { default = 1.1, min = 0, max = 5, unit = "m" },
  },
}

function Thorns:onUpdate(dt)
  local here = self.entity:worldPosition()

  for entity in world:each("health") do
    if entity:worldPosition():distance(here) < self.radius then
      world:publish { "hurt", entity, self.damage * dt }
    end
  end
end

return Thorns

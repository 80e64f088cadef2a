-- Makes a light waver as a flame does. Its baked bounce follows.

---@class Flicker: Script
---@field amount number
local Flicker = { properties = { amount = { default = 0.1, min = 0, max = 0.5 } } }

function Flicker:onStart()
  self.intensity = self.entity.light.intensity
  self.phase = math.random() * 100
end

function Flicker:onUpdate()
  local time = world.time + self.phase
  self.entity.light.intensity = self.intensity * (1 + self.amount * (math.sin(time * 7) + math.sin(time * 12.3)))
end

return Flicker

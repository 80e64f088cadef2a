-- Puts the entity back where it began when it falls off the level.

---@class Respawn: Script
---@field lowest number
local Respawn = { properties = {
  lowest = { default = -15, unit = "m", help = "Below this height it has fallen off." },
} }

function Respawn:onStart()
  self.home = self.entity:worldPosition()
end

function Respawn:onUpdate()
  if self.entity:worldPosition().y < self.lowest then
    self.entity:setWorldPosition(self.home)
    self.entity:setVelocity(vec3(0, 0, 0))
  end
end

return Respawn

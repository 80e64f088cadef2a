---@class Spin: Script
---@field speed number
local Spin = { properties = { speed = { default = 90, unit = "°/s" } } }

function Spin:onUpdate(dt)
  self.entity:rotate(0, self.speed * dt, 0)
end

return Spin

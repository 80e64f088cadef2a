local Spin = { properties = { speed = { default = 10, unit = "°/s" } } }

---@param dt number
function Spin:onUpdate(dt)
  self.entity:rotate(0, self.speed * dt, 0)
end

return Spin

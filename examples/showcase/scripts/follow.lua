-- Keeps the place that it has at the start, relative to its subject.

local Follow = { properties = {
  subject = { type = "entity" },
  haste = { default = 4, min = 0, unit = "1/s" },
} }

function Follow:onStart()
  self.offset = self.entity.transform.position - self.subject:worldPosition()
end

---@param dt number
function Follow:onLateUpdate(dt)
  local own = self.entity.transform
  own.position = own.position:lerp(self.subject:worldPosition() + self.offset, 1 - math.exp(-self.haste * dt))
end

return Follow

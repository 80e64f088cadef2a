---Moves its entity with WASD or the arrow keys.
---@class Walk: Script
---@field speed number
---@field reach number
local Walk = {
  properties = {
    speed = { default = 4, min = 0, max = 12, unit = "m/s" },
    reach = { default = 7, min = 1, unit = "m", help = "How far from the middle it can go." },
  },
}

---@param key string
---@param arrow string
---@return integer
local function held(key, arrow)
  return (input.down(key) or input.down(arrow)) and 1 or 0
end

function Walk:onUpdate(dt)
  local way = vec3(held("d", "right") - held("a", "left"), 0, held("s", "down") - held("w", "up"))
  local position = self.entity.transform.position + way:normalized() * self.speed * dt

  if math.max(math.abs(position.x), math.abs(position.z)) <= self.reach then
    self.entity.transform.position = position
  end
end

return Walk

-- Keeps the camera behind its subject, and comes closer where a wall is in the way.

---@class Follow: Script
---@field subject Entity
---@field height number
---@field distance number
local Follow = { properties = {
  subject = { type = "entity" },
  height = { default = 1.5, unit = "m", help = "Where it looks. Keep that within the subject's collider." },
  distance = { default = 5, min = 0, unit = "m" },
} }

local RADIUS = 0.25 -- It keeps this far from walls, so that its near plane stays out of them.
local RETURN_SPEED = 8 -- Metres a second, once a wall is out of the way.

function Follow:onStart()
  self.reach = self.distance
end

---@param dt number
function Follow:onLateUpdate(dt)
  -- The cast starts inside the subject's collider, and so passes through it.
  local pivot = self.subject:worldPosition() + vec3(0, self.height, 0)
  local back = self.entity:forward() * -1
  local _, _, _, free = world:sphereCast(pivot, RADIUS, back, self.distance)
  self.reach = math.min(free or self.distance, self.reach + RETURN_SPEED * dt)
  self.entity:setWorldPosition(pivot + back * self.reach)
end

return Follow

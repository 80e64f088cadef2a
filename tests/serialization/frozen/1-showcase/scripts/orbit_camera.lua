-- Circles its subject with the mouse or the right stick, and comes closer where a wall is in the way.

---@class OrbitCamera: Script
---@field subject Entity
---@field height number
---@field distance number
---@field mouseSpeed number
---@field stickSpeed number
local OrbitCamera = { properties = {
  subject = { type = "entity" },
  height = { default = 1.5, unit = "m", help = "Of the point that it looks at, above the subject's origin." },
  distance = { default = 5, min = 0, unit = "m" },
  mouseSpeed = { default = 0.15, min = 0, unit = "°/px" },
  stickSpeed = { default = 150, min = 0, unit = "°/s" },
} }

local LOWEST_PITCH, HIGHEST_PITCH = -70, 30
local RADIUS = 0.25 -- It keeps this far from walls, so that its near plane stays out of them.
local RETURN_SPEED = 8 -- Metres a second, once a wall is out of the way.

function OrbitCamera:onStart()
  self.reach = self.distance
end

---@param dt number
function OrbitCamera:turn(dt)
  -- The mouse gives a distance and a stick gives a speed, so only the stick is scaled by dt.
  local mouse = input.mouseMovement() * self.mouseSpeed
  local angles = self.entity.transform.rotation
  local yaw = angles.y - mouse.x - input.axis("look_right") * self.stickSpeed * dt
  local pitch = angles.x - mouse.y + input.axis("look_up") * self.stickSpeed * dt
  self.entity.transform.rotation = vec3(math.max(LOWEST_PITCH, math.min(pitch, HIGHEST_PITCH)), yaw, 0)
end

---@param dt number
function OrbitCamera:onLateUpdate(dt)
  if world.timeScale > 0 then
    self:turn(dt)
  end

  -- The cast starts inside the subject's collider, and so passes through it.
  local pivot = self.subject:worldPosition() + vec3(0, self.height, 0)
  local back = self.entity:forward() * -1
  local _, _, _, free = world:sphereCast(pivot, RADIUS, back, self.distance)
  self.reach = math.min(free or self.distance, self.reach + RETURN_SPEED * dt)
  self.entity:setWorldPosition(pivot + back * self.reach)
end

return OrbitCamera

-- Turns the camera with the mouse or the right stick. Escape frees the mouse, and a click captures it again.

---@class Look: Script
---@field mouseSpeed number
---@field stickSpeed number
---@field lowest number
---@field highest number
local Look = { properties = {
  mouseSpeed = { default = 0.15, min = 0, unit = "°/px" },
  stickSpeed = { default = 150, min = 0, unit = "°/s" },
  lowest = { default = -85, min = -89, max = 0, unit = "°", help = "How far down it can look." },
  highest = { default = 85, min = 0, max = 89, unit = "°", help = "How far up it can look." },
} }

---@param captured boolean
function Look:captureMouse(captured)
  self.hasMouse = captured
  input.lockMouse(captured)
end

function Look:onStart()
  self:captureMouse(true)
end

---@param dt number
function Look:onUpdate(dt)
  if input.pressed("escape") then
    self:captureMouse(false)
  elseif input.pressed("mouse_left") then
    self:captureMouse(true)
  end

  -- The mouse gives a distance and a stick gives a speed, so only the stick is scaled by dt.
  local mouse = input.mouseMovement() * (self.hasMouse and self.mouseSpeed or 0)
  local angles = self.entity.transform.rotation
  local yaw = angles.y - mouse.x - input.axis("look_right") * self.stickSpeed * dt
  local pitch = angles.x - mouse.y + input.axis("look_up") * self.stickSpeed * dt
  self.entity.transform.rotation = vec3(math.max(self.lowest, math.min(pitch, self.highest)), yaw, 0)
end

return Look

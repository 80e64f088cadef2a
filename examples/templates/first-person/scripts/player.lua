-- Walks, runs and jumps, as seen from the camera. File > Project Settings has the controls.

---@class Player: Script
---@field camera Entity
---@field walkSpeed number
---@field runSpeed number
---@field jumpSpeed number
local Player = { properties = {
  camera = { type = "entity" },
  walkSpeed = { default = 4, min = 0, unit = "m/s" },
  runSpeed = { default = 7, min = 0, unit = "m/s" },
  jumpSpeed = { default = 7, min = 0, unit = "m/s" },
} }

---@return Vector way On the ground, and at most 1 long.
function Player:steering()
  local stick = input.direction("right", "forward")
  local right = self.camera:right()
  local back = right:cross(vec3(0, 1, 0))
  return right * stick.x + back * stick.z
end

function Player:onUpdate()
  local way = self:steering()
  self.entity:walk(way * (input.down("run") and self.runSpeed or self.walkSpeed))

  if input.pressed("jump") and self.entity:isGrounded() then
    self.entity:jump(self.jumpSpeed)
  end
end

return Player

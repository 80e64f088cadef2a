-- Walks, runs and jumps as seen from the camera, and plays the clip that fits.

---@class Hero: Script
---@field camera Entity
---@field walkSpeed number
---@field runSpeed number
---@field jumpSpeed number
local Hero = { properties = {
  camera = { type = "entity" },
  walkSpeed = { default = 4.2, min = 0, unit = "m/s" },
  runSpeed = { default = 7, min = 0, unit = "m/s" },
  jumpSpeed = { default = 7, min = 0, unit = "m/s" },
} }

local TURN_SPEED = 720 -- Degrees a second.
local STRIDE = 1.3 -- Metres from one footstep to the next.
local DEEPEST_FALL = -1.9 -- The lake is deeper than this.

function Hero:onStart()
  self.home = self.entity.transform.position
  self.walked = 0
end

function Hero:onDisable()
  self.entity:walk(vec3(0, 0, 0))
end

---@return Vector way On the ground, and at most 1 long.
function Hero:steering()
  local stick = input.direction("right", "forward")
  local right = self.camera:right()
  local back = right:cross(vec3(0, 1, 0))
  return right * stick.x + back * stick.z
end

---@param metres number
function Hero:playFootsteps(metres)
  self.walked = self.walked + metres
  if self.walked > STRIDE then
    self.walked = 0
    audio.play("sounds/step.wav", { volume = 0.25, pitch = 0.85 + math.random() * 0.3 })
  end
end

---@param dt number
function Hero:onUpdate(dt)
  local entity = self.entity
  local velocity = self:steering() * (input.down("run") and self.runSpeed or self.walkSpeed)
  local speed = velocity:length()
  entity:walk(velocity)
  if speed > 0 then
    entity:turnTowards(velocity, TURN_SPEED * dt)
  end

  if not entity:isGrounded() then
    entity:crossFade("jump", 0.2)
  elseif input.pressed("jump") then
    entity:jump(self.jumpSpeed)
    audio.play("sounds/jump.wav", { volume = 0.25 })
  elseif speed > 0 then
    entity:crossFade(input.down("run") and "run" or "walk", 0.15)
    self:playFootsteps(speed * dt)
  else
    entity:crossFade("idle", 0.15)
  end

  if entity.transform.position.y < DEEPEST_FALL then
    entity.transform.position = self.home
  end
end

return Hero

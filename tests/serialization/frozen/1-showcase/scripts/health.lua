-- Hearts that an enemy takes by calling `hurt`. With the last one, the game is lost.

---@class Health: Script
---@field hearts integer
---@field grace number
local Health = { properties = {
  hearts = { type = "integer", default = 3, min = 1 },
  grace = { default = 1.5, min = 0, unit = "s", help = "How long it is safe after a hit." },
} }

function Health:onAwake()
  self.safeUntil = 0
end

---@param from Vector Where the blow comes from.
function Health:hurt(from)
  if world.time < self.safeUntil then
    return
  end
  self.safeUntil = world.time + self.grace

  local away = (self.entity:worldPosition() - from) * vec3(1, 0, 1)
  self.entity:setVelocity(away:normalized() * 6 + vec3(0, 4, 0))
  self.entity:find("Sparks"):emitParticles(30)
  audio.play("sounds/hurt.wav")

  self.hearts = self.hearts - 1
  if self.hearts == 0 then
    world:publish { "game.over", "lost" }
  end
end

return Health

-- Goes from post to post until it sees its prey, and then hunts it. Navigation finds the way round obstacles.

---@class Wraith: Script
---@field prey Entity
---@field posts Entity
---@field sight number
---@field patrolSpeed number
---@field chaseSpeed number
local Wraith = { properties = {
  prey = { type = "entity" },
  posts = { type = "entity", help = "It patrols this entity's children." },
  sight = { default = 8, min = 0, unit = "m" },
  patrolSpeed = { default = 1.3, min = 0, unit = "m/s" },
  chaseSpeed = { default = 2.9, min = 0, unit = "m/s" },
} }

local EYES = vec3(0, 1.4, 0)
local MEMORY = 4 -- Seconds for which it hunts what it no longer sees.
local REACH = 1.1

function Wraith:onStart()
  self.post = 0
  self.huntsUntil = 0
end

---@return boolean
function Wraith:seesPrey()
  local here = self.entity:worldPosition()
  return world:raycast(here + EYES, self.prey:worldPosition() - here, self.sight) == self.prey
end

function Wraith:hunt()
  local here, there = self.entity:worldPosition(), self.prey:worldPosition()
  self.entity:goTo(there)
  if here:distance(there) < REACH then
    self.prey:script("scripts/health.lua"):hurt(here)
  end
end

function Wraith:patrol()
  if self.entity:hasArrived() then
    local posts = self.posts:children()
    self.post = self.post % #posts + 1
    self.entity:goTo(posts[self.post]:worldPosition())
  end
end

function Wraith:onUpdate()
  if self:seesPrey() then
    if world.time >= self.huntsUntil then
      self.entity:playSound()
    end
    self.huntsUntil = world.time + MEMORY
  end

  local hunts = world.time < self.huntsUntil
  self.entity.agent.speed = hunts and self.chaseSpeed or self.patrolSpeed
  self.entity:crossFade(hunts and "chase" or "drift")
  if hunts then
    self:hunt()
  else
    self:patrol()
  end
end

return Wraith

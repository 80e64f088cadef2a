-- Walks, jumps, and looks at the treasure that is next.

local Keeper = { properties = {
  speed = { default = 4.5, min = 0, unit = "m/s" },
  jump = { default = 5.5, min = 0, unit = "m/s" },
} }

local DEEPEST_FALL = -14

---@param less string[]
---@param more string[]
---@return integer
local function axis(less, more)
  local function held(keys) return (input.down(keys[1]) or input.down(keys[2])) and 1 or 0 end
  return held(more) - held(less)
end

function Keeper:onStart()
  self.home = self.entity.transform.position
  self.taken = world:subscribe { "treasure.taken" }
end

---@param way Vector
---@param dt number
function Keeper:turnTowards(way, dt)
  local wanted = math.deg(math.atan(-way.x, -way.z))
  local left = (wanted - self.entity.transform.rotation.y + 180) % 360 - 180
  self.entity:rotate(0, left * math.min(12 * dt, 1), 0)
end

---@param dt number
function Keeper:onUpdate(dt)
  local entity = self.entity
  local way = vec3(axis({ "a", "left" }, { "d", "right" }), 0, axis({ "w", "up" }, { "s", "down" }))
  local walks = way:length() > 0

  entity:walk(walks and way:normalized() * self.speed or way)
  if walks then
    self:turnTowards(way, dt)
  end
  if input.pressed("space") and entity:isGrounded() then
    entity:jump(self.jump)
  end

  for _ in self.taken:each() do
    self.home = entity.transform.position
  end
  if entity.transform.position.y < DEEPEST_FALL then
    entity.transform.position = self.home
  end

  local sought
  for treasure in world:each("treasure") do
    sought = treasure
  end

  -- A head turns only so far, so it lets go of what lies behind.
  local gaze = entity.ik[1]
  local ahead = sought and entity:forward():dot((sought:worldPosition() - entity:worldPosition()):normalized()) or -1
  gaze.target = sought
  gaze.weight = math.max(0, math.min(1, ahead * 2 + 0.6))
  entity:crossFade(walks and "walk" or sought and "idle" or "cheer", 0.15)
end

return Keeper

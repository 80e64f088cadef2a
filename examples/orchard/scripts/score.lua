---Keeps the score, and shows it.
---@class Score: Script
---@field picker Entity?
---@field goal integer
local Score = { properties = { picker = { type = "entity" }, goal = { type = "integer", default = 5, min = 1 } } }

function Score:onAwake()
  self.picks = world:subscribe { "picked" }
  self.apples = 0
end

function Score:onLateUpdate()
  for _ in self.picks:each() do
    self.apples = self.apples + 1
    print(("Picked apple %d"):format(self.apples))
  end

  local alive = self.picker and self.picker.valid
  hud.text(("Apples: %d of %d"):format(self.apples, self.goal))
  if alive and self.picker.health then
    hud.bar(self.picker.vitals.current / self.picker.health.max, "Health")
  end

  if alive and self.apples < self.goal then
    hud.anchor("bottom")
    hud.text("Walk with WASD. Mind the thorns.")
    return
  end

  hud.anchor("center")
  hud.text(alive and "All picked!" or "The thorns got you.")
  if hud.button("Play again") then
    world:load("main.scene.json")
  end
end

return Score

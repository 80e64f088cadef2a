-- Counts the treasures, and tells the player what to do.

local Quest = { properties = { treasures = { type = "integer", default = 3, min = 1 } } }

function Quest:onStart()
  self.found = 0
  self.taken = world:subscribe { "treasure.taken" }
end

function Quest:onUpdate()
  for _ in self.taken:each() do
    self.found = self.found + 1
    print(("Found crystal %d of %d"):format(self.found, self.treasures))
  end

  hud.bar(self.found / self.treasures, ("Crystals: %d of %d"):format(self.found, self.treasures), color(0.25, 0.7, 0.9))
  hud.anchor("bottom")
  if self.found < self.treasures then
    hud.text("Each crystal raises the next island. WASD walks, and Space jumps.")
  else
    hud.text("The islands are whole again!", color(1, 0.87, 0.5))
    if hud.button("Play again") then
      world:load("main.scene.json")
    end
  end
end

return Quest
